// Says what is wrong with a value that its field cannot hold.

import { rowsOf } from "../define/grid.ts";
import type { Column, Items, Plain } from "../define/layout.ts";

export function problemWithItem(column: Column, index: number, value: unknown): string | undefined {
  const { width } = column;
  const { columns, plain } = column.items as Items;
  const where = width ? `at (${index % width}, ${Math.floor(index / width)})` : `at [${index}]`;
  if (!plain && (typeof value !== "object" || !value)) return `${where} was given ${value}`;
  for (const part of columns) {
    const given = plain ? value : (value as Plain)[part.name];
    const problem = (plain || given !== undefined) && problemWith(part, given);
    if (problem) return `${where}${plain ? "" : `.${part.name}`} ${problem}`;
  }
  return undefined;
}

function problemWithCollection(column: Column, value: unknown): string | undefined {
  const { width, max } = column;
  const rows = width ? rowsOf(value) : [];
  if (width && (rows.length !== max / width || rows.some((row) => row.length !== width))) {
    return `was given something other than a grid of ${width} by ${max / width}`;
  }
  const given = width ? rows.flat() : value;
  if (!Array.isArray(given)) return `was given ${value}, which is not an array`;
  if (given.length > max) return `was given ${given.length} items, but holds at most ${max}`;
  return Array.from(given, (item, index) => problemWithItem(column, index, item)).find(Boolean);
}

export function problemWith(column: Column, value: unknown): string | undefined {
  const { type, min, max, step, options } = column;
  if (column.items) return problemWithCollection(column, value);
  if (type === "flag" || type === "text") return undefined;
  if (type === "choice") {
    return options.includes(value as string)
      ? undefined
      : `was given "${value}", which is not one of ${options.join(", ")}`;
  }
  if (!Number.isFinite(value)) return `was given ${value}`;
  // A declared end may lie between two steps, so less than a step beyond the last is no mistake.
  const steps = (value as number) / step;
  if (type === "angle" || (steps > min - 1 && steps < max + 1)) return undefined;
  return `was given ${value}, outside its range of ${min * step} to ${max * step}`;
}
