// What a game describes its config.json with. Each builder words its own refusal, so that an owner
// who gets a value wrong is told what is allowed.

import * as v from "valibot";
import type { Allowed } from "./allowed.ts";

export type Schema<T> = v.GenericSchema<unknown, T>;
export type Infer<S> = S extends Schema<infer T> ? T : never;

function ranged(min: number, max: number, unit: string, whole: boolean): Schema<number> {
  const kind = whole ? "a whole number" : "a number";
  const message = `must be ${kind} from ${min} to ${max}${unit && ` (${unit})`}`;
  return v.pipe(
    v.number(message),
    v.check((n) => n >= min && n <= max && (!whole || Number.isInteger(n)), message),
    v.metadata({ allowed: { type: "number", min, max, whole, unit } satisfies Allowed }),
  );
}

export function number(min: number, max: number, unit = ""): Schema<number> {
  return ranged(min, max, unit, false);
}

export function whole(min: number, max: number, unit = ""): Schema<number> {
  return ranged(min, max, unit, true);
}

export function toggle(): Schema<boolean> {
  const allowed: Allowed = { type: "toggle" };
  return v.pipe(v.boolean("must be true or false"), v.metadata({ allowed }));
}

export function oneOf<const Option extends string>(options: readonly Option[]): Schema<Option> {
  const allowed: Allowed = { type: "oneOf", options };
  return v.pipe(
    v.picklist(options, `must be one of ${options.join(", ")}`),
    v.metadata({ allowed }),
  );
}

export function text(maxLength = 40): Schema<string> {
  const message = `must be text of 1 to ${maxLength} characters`;
  return v.pipe(v.string(message), v.nonEmpty(message), v.maxLength(maxLength, message));
}

export function list<T>(item: Schema<T>, min: number, max: number): Schema<T[]> {
  const message = `must be a list of ${min} to ${max} items`;
  return v.pipe(v.array(item, message), v.minLength(min, message), v.maxLength(max, message));
}

/** Text of many lines, such as a map. JSON has no long strings, so a list of lines will do too. */
export function lines(maxLength: number): Schema<string> {
  const message = `must be text, or a list of lines, of up to ${maxLength} characters`;
  return v.pipe(
    v.union([v.string(), v.array(v.string())], message),
    v.transform((given) => (typeof given === "string" ? given : given.join("\n"))),
    v.maxLength(maxLength, message),
  );
}

// Valibot takes an array for an object.
const notList = (message: string): Schema<unknown> =>
  v.custom((value) => !Array.isArray(value), message);

/** Entries under names of the owner's choosing, such as weapons or levels. */
export function table<T>(entry: Schema<T>, max = 32): Schema<Record<string, T>> {
  const message = `must be an object of 1 to ${max} named entries`;
  const name = v.pipe(
    v.string(),
    v.regex(
      /^[a-z][\w-]{0,31}$/i,
      "must be named with a letter first, and then up to 31 letters, digits, dashes or underscores",
    ),
  );
  return v.pipe(
    notList(message),
    v.record(name, entry, message),
    v.minEntries(1, message),
    v.maxEntries(max, message),
  );
}

export function group<Entries extends Record<string, Schema<unknown>>>(
  entries: Entries,
): Schema<{ [Key in keyof Entries]: Infer<Entries[Key]> }> {
  const keys = Object.keys(entries).join(", ");
  const message = `must be an object with ${keys}`;
  const object = v.strictObject(entries, (issue) => {
    if (issue.expected === "never") return `is not a known key; the keys here are ${keys}`;
    return issue.expected === "Object" ? message : "is missing";
  });
  const schema: Schema<unknown> = v.pipe(notList(message), object, v.metadata({ entries }));
  return schema as Schema<never>;
}

/** Adds a rule that spans several values. `problem` says what is wrong, starting with its path. */
export function checked<T>(
  schema: Schema<T>,
  problem: (value: T) => string | undefined,
): Schema<T> {
  return v.pipe(
    schema,
    v.rawCheck(({ dataset, addIssue }) => {
      const message = dataset.typed && !dataset.issues ? problem(dataset.value) : undefined;
      if (message) addIssue({ message });
    }),
  );
}

/** Lets a room's creator set this number, toggle or choice. */
export function adjustable<T>(label: string, schema: Schema<T>): Schema<T> {
  return v.pipe(schema, v.metadata({ label }));
}
