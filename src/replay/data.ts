// A config or a level as JSON, and back. A level may hold what JSON cannot: the common cases are
// tagged, and code (functions, and instances of a game's own classes) is taken from today's level.

import { MAX_LEVEL_VALUES } from "./limits.ts";

const TYPED = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

/** Marks a value that is not stored as itself. `$as` says what it was. */
interface Tagged {
  readonly $as: string;
  readonly of?: unknown;
}

const CODE: Tagged = { $as: "code" };

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Throws if there is too much of it to store. */
export function toData(whole: unknown): unknown {
  const path: unknown[] = [];
  /** Parts that lead back to themselves, such as squares that list their neighbours. JSON cannot say that. */
  const looped = new Set<unknown>();
  let room = MAX_LEVEL_VALUES;

  function convertAll(parts: readonly unknown[] | ArrayLike<number>): unknown[] {
    room -= parts.length;
    if (room >= 0) return Array.from<unknown, unknown>(parts, convert);
    throw new Error(
      `A level or a config of over ${MAX_LEVEL_VALUES} values is too much to record.`,
    );
  }

  function open(value: unknown): unknown {
    if (Array.isArray(value)) return convertAll(value);
    if (value instanceof Map) return { $as: "Map", of: convertAll([...value]) };
    if (value instanceof Set) return { $as: "Set", of: convertAll([...value]) };
    for (const [$as, type] of Object.entries(TYPED)) {
      if (value instanceof type) return { $as, of: convertAll(value) };
    }
    if (!isPlain(value)) return CODE;
    const parts = convertAll(Object.values(value));
    return Object.fromEntries(Object.keys(value).map((key, i) => [key, parts[i]]));
  }

  function convert(value: unknown): unknown {
    if (typeof value === "number" && !Number.isFinite(value))
      return { $as: "number", of: `${value}` };
    if (typeof value === "bigint") return { $as: "bigint", of: `${value}` };
    if (Object(value) !== value) return value;
    if (path.includes(value)) for (const part of path.slice(path.indexOf(value))) looped.add(part);
    if (looped.has(value)) return CODE;
    path.push(value);
    const data = open(value);
    path.pop();
    return looped.has(value) && value !== whole ? CODE : data;
  }

  return convert(whole);
}

/** The value that was stored, with whatever it lacks taken from `today`'s: code, and keys that are new. */
export function fromData(data: unknown, today: unknown): unknown {
  const now: Record<string | number, unknown> = Object(today);
  if (Array.isArray(data)) return itemsFrom(data, Array.isArray(today) ? today : []);
  if (!isPlain(data)) return data;
  if (typeof data.$as === "string") return untag(data as unknown as Tagged, today);
  const added = isPlain(today) ? Object.keys(today).filter((key) => !Object.hasOwn(data, key)) : [];
  return Object.fromEntries([
    ...Object.entries(data).map(([key, part]) => [key, fromData(part, now[key])]),
    ...added.map((key) => [key, now[key]]),
  ]);
}

/** Today's item at an index may be another thing altogether, so it lends only keys that every item has. */
function itemsFrom(data: readonly unknown[], today: readonly unknown[]): unknown[] {
  const [first] = today;
  const keys = isPlain(first) ? Object.keys(first) : [];
  const required = keys.filter((key) => today.every((item) => key in Object(item)));
  return data.map((part, index) => {
    const like = today[index] ?? first;
    if (!isPlain(like) || !isPlain(part) || part.$as) return fromData(part, like);
    const lent = Object.entries(like).filter(([key]) => key in part || required.includes(key));
    return fromData(part, Object.fromEntries(lent));
  });
}

function untag({ $as, of }: Tagged, today: unknown): unknown {
  const parts = <T>(): T[] =>
    fromData(of, today instanceof Map || today instanceof Set ? [...today] : undefined) as T[];
  if ($as === "number") return Number(of);
  if ($as === "bigint") return BigInt(of as string);
  if ($as === "Map") return new Map(parts<[unknown, unknown]>());
  if ($as === "Set") return new Set(parts());
  if (!Object.hasOwn(TYPED, $as) || !Array.isArray(of)) return today;
  return new TYPED[$as as keyof typeof TYPED](parts<number>());
}
