import type { Row } from "../state/row.ts";
import type { Fields } from "./fields.ts";
import type { KindRules } from "./game.ts";
import { type Column, get, Layout, nearestStep, toSteps } from "./layout.ts";
import { checkValue } from "./mistakes.ts";
import type { Types } from "./types.ts";

/** The object that a game holds for a row. Its prototype turns `e.x` into a read of the row. */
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
  const [lowest, highest] = [min * step, max * step];
  const isPlace = column.name === "x" || column.name === "y";
  function getNumber(this: Handle): number {
    return this.$row.steps[index] * step;
  }
  function setAny(this: Handle, value: unknown): void {
    checkValue(this.$row.sim, this.$row.kind, column, value);
    this.$row.write(index, toSteps(column, value));
  }
  switch (column.type) {
    case "text":
      return {
        get() {
          return get(this.$row, column);
        },
        set(value: unknown) {
          this.$row.put(column, value);
        },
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
    case "angle":
      return { get: getNumber, set: setAny };
    default:
      return {
        get: getNumber,
        set(value: number) {
          const row = this.$row;
          if (isPlace) row.sim.displaced = true;
          if (value >= lowest && value <= highest) row.write(index, nearestStep(value, step) | 0);
          else setAny.call(this, value);
        },
      };
  }
}

const MAX_VIEW_CLASSES = 256;
/**
 * A memo, which no room can observe. With a class for each room, a game's `e.x` would meet as many
 * shapes as there are rooms in the isolate, and the compiler would give up on it.
 */
const VIEW_CLASSES = new Map<string, typeof Handle>();

function viewClass({ name, columns }: Layout): typeof Handle {
  const key = JSON.stringify(columns);
  const known = VIEW_CLASSES.get(key);
  if (known) return known;
  const KindView = class extends Handle {};
  for (const column of columns) {
    if (column.name in Handle.prototype) {
      throw new Error(`${name} cannot have a field named "${column.name}": the engine uses it.`);
    }
    Object.defineProperty(KindView.prototype, column.name, accessors(column));
  }
  if (VIEW_CLASSES.size >= MAX_VIEW_CLASSES) VIEW_CLASSES.clear();
  VIEW_CLASSES.set(key, KindView);
  return KindView;
}

/** A layout whose rows live in the world: one of the game's kinds, the seats, or the globals. */
export class Kind extends Layout {
  readonly Handle: typeof Handle = viewClass(this);
  readonly x: Column | undefined = this.column("x");
  readonly y: Column | undefined = this.column("y");
  /** Of a foreseen kind: the tick by which a frame has told every client of the entity. */
  readonly knownAt: Column | undefined = this.column("$knownAt");
  readonly positioned: boolean = this.x !== undefined && this.y !== undefined;

  constructor(
    name: string,
    readonly index: number,
    fields: Fields,
    readonly rules: KindRules<Types, string> = {},
  ) {
    super(name, fields);
  }
}
