// A page's stand-in for ../schema.ts. The Worker has checked the same defaults, so all that is left
// of a schema is what it does to a value that is right.

export type Reshape = (value: never) => unknown;

const asGiven = (): Reshape => (value) => value;

export const number: () => Reshape = asGiven;
export const whole: () => Reshape = asGiven;
export const toggle: () => Reshape = asGiven;
export const oneOf: () => Reshape = asGiven;
export const text: () => Reshape = asGiven;

export function list(item: Reshape): Reshape {
  return (items: never[]) => items.map(item);
}

export function lines(): Reshape {
  return (given: string | string[]) => [given].flat().join("\n");
}

export function table(entry: Reshape): Reshape {
  return (given: Record<string, never>) =>
    Object.fromEntries(Object.keys(given).map((name) => [name, entry(given[name])]));
}

export function group(entries: Record<string, Reshape>): Reshape {
  return (given: Record<string, never>) =>
    Object.fromEntries(Object.keys(entries).map((key) => [key, entries[key](given[key])]));
}

export function checked(schema: Reshape): Reshape {
  return schema;
}

export function adjustable(_label: string, schema: Reshape): Reshape {
  return schema;
}
