// Checks values that come from outside a game against its fields: a command's, a profile, a room's data.

import { type Column, get, type Layout, type Plain, put } from "./layout.ts";

/** From a record that may serve other games too: those of its values that the fields can hold. */
export function readGiven(
  layout: Layout,
  given: Plain = {},
): { values: Plain; problem: string | undefined } {
  const fitting: Record<string, unknown> = {};
  let problem: string | undefined;
  for (const column of layout.columns) {
    // A database's NULL is a value left out.
    const value = Object.hasOwn(given, column.name) ? given[column.name] : null;
    if (value === null || value === undefined) continue;
    const misfit = valueProblem(layout, column, value, `${layout.name}.${column.name}`);
    if (misfit) problem ??= misfit;
    else fitting[column.name] = value;
  }
  return { values: Object.freeze(layout.unpack(layout.pack(fitting))), problem };
}

/** `path` leads up to the record's own names. */
export function recordProblem(layout: Layout, values: Plain, path = ""): string | undefined {
  const problems = Object.entries(values).map(([name, value]) => {
    const column = layout.column(name);
    if (!column) return `there is no field "${path}${name}"`;
    return valueProblem(layout, column, value, path + name);
  });
  return problems.find(Boolean);
}

function valueProblem(
  layout: Layout,
  column: Column,
  value: unknown,
  path: string,
): string | undefined {
  const { items, max } = column;
  if (!items) return fits(layout, column, value) ? undefined : `${path} must be ${allowed(column)}`;
  if (!Array.isArray(value) || value.length > max)
    return `${path} must be a list of at most ${max}`;
  const problems = value.map((item, index) => {
    const at = `${path}[${index}]`;
    if (items.plain) return valueProblem(items, items.plain, item, at);
    if (typeof item !== "object" || !item) return `${at} must be a record`;
    return recordProblem(items, item, `${at}.`);
  });
  return problems.find(Boolean);
}

function fits(layout: Layout, column: Column, value: unknown): boolean {
  if (typeof value !== typeof column.initial) return false;
  if (column.type === "angle") return true;
  const cells = layout.blank();
  put(cells, column, value);
  const kept = get(cells, column);
  return column.smooth ? Math.abs(Number(kept) - Number(value)) <= column.step : kept === value;
}

function allowed({ type, min, max, step, options }: Column): string {
  // Steps such as 0.1 are not exact in binary.
  const [low, high] = [min, max].map((steps) => Number((steps * step).toPrecision(12)));
  switch (type) {
    case "flag":
      return "true or false";
    case "choice":
      return `one of ${options.join(", ")}`;
    case "text":
      return `text of at most ${max} characters`;
    case "angle":
      return "a number of radians";
    case "fixed":
      return `a number from ${low} to ${high}`;
    default:
      return `a whole number from ${low} to ${high}`;
  }
}
