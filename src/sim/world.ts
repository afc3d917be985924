import type { Grid } from "./grid.ts";
import type { View } from "./kind.ts";
import type { Plain } from "./layout.ts";
import { distance, type Point } from "./maths.ts";
import { checkValues } from "./mistakes.ts";
import type { Random } from "./random.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";
import type { Phase } from "./types.ts";

/** The `world` that hooks are handed. types.ts documents it, and narrows it for each hook. */
export class GameWorld {
  readonly config: unknown;
  readonly level: unknown;
  readonly dt: number;
  readonly #sim: Sim;

  constructor(sim: Sim) {
    this.#sim = sim;
    this.config = sim.ruleset.config;
    this.level = sim.ruleset.level;
    this.dt = 1 / sim.ruleset.tickRate;
  }

  get tick(): number {
    return this.#sim.tick;
  }

  get phase(): Phase {
    return this.#sim.flow.$phase;
  }

  get phaseStart(): number {
    return this.#sim.flow.$phaseStart;
  }

  get globals(): View {
    return this.#sim.globals.view;
  }

  get seats(): readonly View[] {
    return this.#sim.table(this.#sim.ruleset.seat).views;
  }

  get random(): Random {
    return this.#sim.random;
  }

  ticks(ms: number): number {
    return this.#sim.ruleset.ticks(ms);
  }

  add(name: string, values: Plain, owner?: View): View {
    const sim = this.#sim;
    const kind = sim.ruleset.kind(name);
    checkValues(sim, kind, values);
    return sim.add(kind, kind.pack(values), owner?.id ?? sim.acting?.owner).view;
  }

  remove({ $row }: View): void {
    if (!this.#sim.ruleset.entityKinds.includes($row.kind)) {
      throw new Error("world.remove takes an entity, not a seat or the globals.");
    }
    this.#sim.remove($row);
  }

  emit(name: string, subject: View | null, values: Plain = {}): void {
    const kind = this.#sim.ruleset.event(name);
    checkValues(this.#sim, kind, values);
    this.#sim.emit({ kind, subject: subject?.$row ?? this.#sim.globals, cells: kind.pack(values) });
  }

  all(name: string): readonly View[] {
    return this.#sim.table(this.#sim.ruleset.kind(name)).views;
  }

  get(name: string, id: number): View | undefined {
    const row = this.#sim.get(id);
    return row?.kind.name === name ? row.view : undefined;
  }

  seat(id: number): View | undefined {
    return this.get(this.#sim.ruleset.seat.name, id);
  }

  near(name: string, point: Point, radius: number): View[] {
    const grid = this.#gridOf(name);
    const found: number[] = [];
    grid.find(point.x, point.y, radius, radius, found);
    return found
      .map((i) => grid.things[i])
      .filter((row) => row.exists && distance(point, row) <= radius)
      .map((row) => row.view);
  }

  nearest(
    name: string,
    { x, y }: Point,
    radius: number,
    accept?: (entity: View) => boolean,
  ): View | undefined {
    const grid = this.#gridOf(name);
    const { things, places } = grid;
    const found: number[] = [];
    let best: View | undefined;
    // Looking close by first keeps the cost flat in a crowd, where `radius` would take in everyone.
    for (const share of SEARCH_SHARES) {
      const reach = radius * share;
      let bestSquared = reach * reach;
      grid.find(x, y, reach, reach, found);
      for (const i of found) {
        const row = things[i];
        const dx = places[2 * i] - x;
        const dy = places[2 * i + 1] - y;
        const squared = dx * dx + dy * dy;
        if (squared > bestSquared || !row.exists || (accept && !accept(row.view))) continue;
        best = row.view;
        bestSquared = squared;
      }
      if (best) break;
      found.length = 0;
    }
    return best;
  }

  asSeenBy(seat: View, entity: View): Point | undefined {
    return this.#sim.server.asSeenBy(seat.id, entity.$row);
  }

  finish(): void {
    this.#sim.server.finish();
  }

  #gridOf(name: string): Grid<Row> {
    this.#sim.refreshPlaces();
    return this.#sim.table(this.#sim.ruleset.kind(name)).grid;
  }
}

const SEARCH_SHARES = [1 / 16, 1 / 4, 1];
