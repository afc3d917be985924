// Writes values, and the types that fit them, as TypeScript.

import { isRecord } from "./properties.ts";

/** These tell one sort of thing from another, so their types list the values that they take. */
const TAGS = ["class", "layer", "shape"];

/** In an object literal, a plain "__proto__" would set the prototype and be no key. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(/(?<=[{,])"__proto__":/g, '["__proto__"]:');
}

export function union(types: readonly string[]): string {
  return [...new Set(types)].join(" | ") || "never";
}

/** One type for all the values. A key that only some of them have is optional. */
export function typeOf(values: readonly unknown[], tags: readonly string[] = TAGS): string {
  const lists = values.filter((it) => Array.isArray(it));
  const records = values.filter(isRecord);
  const plain = values.filter((it) => !Array.isArray(it) && !isRecord(it) && it !== undefined);
  return union([
    ...plain.map((it) => typeof it),
    ...(lists.length > 0 ? [`readonly (${typeOf(lists.flat(), [])})[]`] : []),
    ...(records.length > 0 ? [recordType(records, tags)] : []),
  ]);
}

function recordType(records: readonly Record<string, unknown>[], tags: readonly string[]): string {
  const keys = new Set(records.flatMap((it) => Object.keys(it)));
  const members = [...keys].flatMap((key) => {
    const values = records
      .map((it) => (Object.hasOwn(it, key) ? it[key] : undefined))
      .filter((it) => it !== undefined);
    if (values.length === 0) return [];
    const type = tags.includes(key) ? union(values.map(literal)) : typeOf(values, []);
    return `readonly ${literal(key)}${values.length < records.length ? "?" : ""}: ${type}`;
  });
  return `{ ${members.join("; ")} }`;
}
