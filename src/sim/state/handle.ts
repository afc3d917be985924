// A handle is the object that a game holds for an entity, a seat or the globals. It has no data of
// its own: accessors on its prototype turn `e.x` into a read or a write of the row.

import { MAX_STEPS } from "../define/fields.ts";
import { StoredGrid } from "../define/grid.ts";
import type { Kind } from "../define/kind.ts";
import {
  type Column,
  collectionIn,
  get,
  type Items,
  nearestStep,
  toSteps,
} from "../define/layout.ts";
import { checkItem, checkValue, reportMistake } from "../define/mistakes.ts";
import type { Row } from "./row.ts";

export class Handle {
  // Declared and assigned: defining a class field on so many subclasses is several times slower.
  declare readonly $row: Row;

  constructor(row: Row) {
    this.$row = row;
  }

  get id(): number {
    return this.$row.id;
  }

  get kind(): string {
    return this.$row.kind.name;
  }

  get exists(): boolean {
    return this.$row.exists;
  }

  get owner(): Handle | undefined {
    return this.$row.owner === 0 ? undefined : this.$row.sim.get(this.$row.owner)?.handle;
  }

  get avatar(): Handle | undefined {
    return this.$row.sim.avatarOf(this.$row.id)?.handle;
  }

  toJSON(): unknown {
    return { id: this.id, kind: this.kind, ...this.$row.kind.unpack(this.$row) };
  }
}

/** Each sort of field has accessors of its own, small enough to be inlined into a game's hooks. */
function accessors(column: Column): PropertyDescriptor & ThisType<Handle> {
  const { index, step, min, max, options } = column;
  const [lowest, highest] = [min * step, Math.min(max, MAX_STEPS) * step];
  const isPosition = column.name === "x" || column.name === "y";
  function getNumber(this: Handle): number {
    return this.$row.steps[index] * step;
  }
  function setAny(this: Handle, value: unknown): void {
    checkValue(this.$row.sim, this.$row.kind, column, value);
    this.$row.write(index, toSteps(column, value));
  }
  function setBoxed(this: Handle, value: unknown): void {
    checkValue(this.$row.sim, this.$row.kind, column, value);
    this.$row.put(column, value);
  }
  switch (column.type) {
    case "grid":
      return {
        get() {
          return gridOf(this.$row, column);
        },
        set: setBoxed,
      };
    case "list":
    case "text":
      return {
        get() {
          return get(this.$row, column);
        },
        set: setBoxed,
      };
    case "flag":
      return {
        get() {
          return this.$row.steps[index] !== 0;
        },
        set(value: unknown) {
          this.$row.write(index, value ? 1 : 0);
        },
      };
    case "choice":
      return {
        get() {
          return options[this.$row.steps[index]];
        },
        set: setAny,
      };
    case "ref":
      return {
        get: getNumber,
        set(value: unknown) {
          const row = this.$row;
          checkValue(row.sim, row.kind, column, value);
          if (value !== row.steps[index]) row.put(column, value);
        },
      };
    case "angle":
      return { get: getNumber, set: setAny };
    default:
      return {
        get: getNumber,
        set(value: number) {
          const row = this.$row;
          if (isPosition) row.sim.displaced = true;
          if (value >= lowest && value <= highest) row.write(index, nearestStep(value, step) | 0);
          else setAny.call(this, value);
        },
      };
  }
}

/** A live view: it reads whatever the row holds at the time, and writes to it. */
function gridOf(row: Row, column: Column): StoredGrid {
  const { width = 1, max, name } = column;
  const items = column.items as Items;
  return new StoredGrid(width, max / width, {
    read: (index) => items.read(collectionIn(row, column).at(index)),
    write(values) {
      for (const [index, value] of values) checkItem(row.sim, row.kind, column, index, value);
      const cells = values.map(([index, value]) => [index, items.cellsOf(value)] as const);
      row.put(column, collectionIn(row, column).with(max, cells));
    },
    outside(x, y) {
      const problem = `has no cell at (${x}, ${y}), being ${width} by ${max / width}`;
      reportMistake(row.sim, row.kind, name, problem);
      return items.read(items.initial);
    },
  });
}

const BY_KIND = new WeakMap<Kind, typeof Handle>();
/**
 * Rooms whose kinds have the same columns share a class. With a class for each room, a game's `e.x`
 * would meet as many shapes as there are rooms in the isolate, and the compiler would give up on it.
 */
const BY_COLUMNS = new Map<string, typeof Handle>();
const MAX_CLASSES = 256;

export function makeHandle(row: Row): Handle {
  return new (BY_KIND.get(row.kind) ?? classFor(row.kind))(row);
}

function classFor(kind: Kind): typeof Handle {
  const key = JSON.stringify(kind.columns);
  let KindHandle = BY_COLUMNS.get(key);
  if (!KindHandle) {
    KindHandle = class extends Handle {};
    for (const column of kind.columns) {
      Object.defineProperty(KindHandle.prototype, column.name, accessors(column));
    }
    if (BY_COLUMNS.size >= MAX_CLASSES) BY_COLUMNS.clear();
    BY_COLUMNS.set(key, KindHandle);
  }
  BY_KIND.set(kind, KindHandle);
  return KindHandle;
}
