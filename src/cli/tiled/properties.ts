// Custom properties. A map holds only those that were set by hand: the rest are the defaults of a
// class, which are in Tiled's project file.

import type { Project, Property } from "./format.ts";

export type Properties = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Properties {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export class Classes {
  readonly #types: Project["propertyTypes"];

  constructor(types: Project["propertyTypes"]) {
    this.#types = types;
  }

  /** The defaults of the class, overridden by each property in turn. */
  properties(name: string, own: readonly Property[]): Properties {
    const members = this.#types.find((type) => type.name === name)?.members ?? [];
    const defaults = members.map((it) => ({ ...it, propertytype: it.propertyType }));
    const values = new Map<string, unknown>();
    for (const { name, propertytype, value } of [...defaults, ...own])
      values.set(name, this.#value(value, values.get(name), propertytype));
    return Object.fromEntries(values);
  }

  /** A value of a class holds only the members that differ from what it inherits. */
  #value(value: unknown, inherited: unknown, type = ""): unknown {
    if (Array.isArray(value))
      return value.map((item) => this.#value(item?.value, undefined, item?.propertytype));
    if (value === null) return this.properties(type, []);
    if (!isRecord(value)) return value;
    const base = isRecord(inherited) ? inherited : this.properties(type, []);
    const members = Object.entries(value).map(([name, it]) => [name, this.#value(it, base[name])]);
    return { ...base, ...Object.fromEntries(members) };
  }
}
