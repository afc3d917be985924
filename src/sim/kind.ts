import type { Fields } from "./fields.ts";
import type { KindRules } from "./game.ts";
import { type Column, get, Layout, roundToSteps, toSteps } from "./layout.ts";
import { checkValue } from "./mistakes.ts";
import type { Row } from "./row.ts";
import type { Types } from "./types.ts";

/** The object that a game holds for a row. Its prototype turns `e.x` into a read of the row. */
export class View {
  constructor(readonly $row: Row) {}

  get id(): number {
    return this.$row.id;
  }

  get kind(): string {
    return this.$row.kind.name;
  }

  get exists(): boolean {
    return this.$row.exists;
  }

  get owner(): View | undefined {
    return this.$row.owner === 0 ? undefined : this.$row.sim.get(this.$row.owner)?.view;
  }

  get avatar(): View | undefined {
    return this.$row.sim.avatarOf(this.$row.id)?.view;
  }

  toJSON(): unknown {
    return { id: this.id, kind: this.kind, ...this.$row.kind.unpack(this.$row) };
  }
}

/** Each sort of field has accessors of its own, small enough to be inlined into a game's hooks. */
function accessors(column: Column): PropertyDescriptor & ThisType<View> {
  const { index, step, min, max, options } = column;
  const [lowest, highest] = [min * step, max * step];
  const isPlace = column.name === "x" || column.name === "y";
  function getNumber(this: View): number {
    return this.$row.steps[index] * step;
  }
  function setAny(this: View, value: unknown): void {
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
          if (isPlace) this.$row.sim.displaced = true;
          if (!(value >= lowest && value <= highest))
            checkValue(this.$row.sim, this.$row.kind, column, value);
          this.$row.write(index, roundToSteps(value, step, min, max));
        },
      };
  }
}

/** A layout whose rows live in the world: one of the game's kinds, the seats, or the globals. */
export class Kind extends Layout {
  readonly View: typeof View = class extends View {};
  readonly x: Column | undefined = this.column("x");
  readonly y: Column | undefined = this.column("y");
  /** Of a foreseen kind: the tick by which a frame has told every client of the entity. */
  readonly knownAt: Column | undefined = this.column("$knownAt");
  readonly placed: boolean = this.x !== undefined && this.y !== undefined;

  constructor(
    name: string,
    readonly index: number,
    fields: Fields,
    readonly rules: KindRules<Types, string> = {},
  ) {
    super(name, fields);
    for (const column of this.columns) {
      if (column.name in View.prototype) {
        throw new Error(`${name} cannot have a field named "${column.name}": the engine uses it.`);
      }
      Object.defineProperty(this.View.prototype, column.name, accessors(column));
    }
  }
}
