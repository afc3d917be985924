import type { Fields } from "./fields.ts";
import type { KindRules } from "./game.ts";
import { type Column, get, Layout, toSteps } from "./layout.ts";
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

function accessors(column: Column): PropertyDescriptor & ThisType<View> {
  const { index, step, type } = column;
  if (type === "text") {
    return {
      get() {
        return get(this.$row, column);
      },
      set(value: unknown) {
        this.$row.put(column, value);
      },
    };
  }
  // Numbers are nearly all of the reads, and worth a getter small enough to be inlined.
  function getNumber(this: View): number {
    return this.$row.steps[index] * step;
  }
  function getOther(this: View): unknown {
    return get(this.$row, column);
  }
  return {
    get: type === "flag" || type === "choice" ? getOther : getNumber,
    set(value: unknown) {
      this.$row.write(index, toSteps(column, value));
    },
  };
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
