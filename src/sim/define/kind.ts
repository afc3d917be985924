import type { Fields } from "./fields.ts";
import type { KindRules } from "./game.ts";
import { type Column, Layout } from "./layout.ts";
import type { Types } from "./types.ts";

/** A layout whose rows live in the world: one of the game's kinds, the seats, or the globals. */
export class Kind extends Layout {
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
