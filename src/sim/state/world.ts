import type { Plain } from "../define/layout.ts";
import { checkValues } from "../define/mistakes.ts";
import type { Phase } from "../define/types.ts";
import { distance, type Point } from "../maths/exact.ts";
import type { Random } from "../maths/random.ts";
import type { SpatialIndex } from "../maths/spatial-index.ts";
import type { Handle } from "./handle.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";

/** What `world.refuse` throws. A command's caller catches it; from any other hook it is an error. */
export class Refusal extends Error {
  constructor(readonly reason: string) {
    super(`world.refuse("${reason}") was called outside a command or the chat hook.`);
  }
}

/**
 * The `world` that hooks are handed. types.ts documents it, and narrows it for each hook. Its methods are
 * bound, since hooks often destructure it.
 */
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
    return this.#sim.lifecycle.$phase;
  }

  get phaseStart(): number {
    return this.#sim.lifecycle.$phaseStart;
  }

  get round(): number {
    return 1 + (this.#sim.lifecycle.$rounds ?? 0);
  }

  get globals(): Handle {
    return this.#sim.globals.handle;
  }

  get data(): Plain {
    return this.#sim.ruleset.roomData;
  }

  get seats(): readonly Handle[] {
    return this.#sim.table(this.#sim.ruleset.seat).handles;
  }

  get departed(): readonly Handle[] {
    return this.#sim.server.departed().map((row) => row.handle);
  }

  get random(): Random {
    return this.#sim.random;
  }

  readonly ticks = (ms: number): number => {
    return this.#sim.ruleset.ticks(ms);
  };

  readonly add = (name: string, values: Plain, owner?: Handle): Handle => {
    const sim = this.#sim;
    const kind = sim.ruleset.kind(name);
    checkValues(sim, kind, values);
    return sim.add(kind, kind.pack(values), owner?.id ?? sim.acting?.owner).handle;
  };

  readonly remove = ({ $row }: Handle): void => {
    if (!this.#sim.ruleset.entityKinds.includes($row.kind)) {
      throw new Error("world.remove takes an entity, not a seat or the globals.");
    }
    this.#sim.remove($row);
  };

  readonly emit = (name: string, subject: Handle | null, values: Plain = {}): void => {
    const kind = this.#sim.ruleset.event(name);
    checkValues(this.#sim, kind, values);
    this.#sim.emit({ kind, subject: subject?.$row ?? this.#sim.globals, cells: kind.pack(values) });
  };

  readonly all = (name: string): readonly Handle[] => {
    const table = this.#sim.table(this.#sim.ruleset.kind(name));
    return this.#sim.acting ? this.#seen(table.rows) : table.handles;
  };

  readonly get = (name: string, id: number): Handle | undefined => {
    const row = this.#sim.get(id);
    if (row?.kind.name !== name) return undefined;
    return this.#sim.acting && !seenBy(this.#sim.acting, row) ? undefined : row.handle;
  };

  readonly seat = (id: number): Handle | undefined => {
    return this.get(this.#sim.ruleset.seat.name, id);
  };

  readonly near = (name: string, point: Point, radius: number): Handle[] => {
    const index = this.#indexOf(name);
    const found: number[] = [];
    index.find(point.x, point.y, radius, radius, found);
    const rows = found
      .map((i) => index.things[i])
      .filter((row) => row.exists && distance(point, row) <= radius);
    return this.#sim.acting ? this.#seen(rows) : rows.map((row) => row.handle);
  };

  readonly nearest = (
    name: string,
    { x, y }: Point,
    radius: number,
    accept?: (entity: Handle) => boolean,
  ): Handle | undefined => {
    if (this.#sim.acting) {
      // The sort is stable, so a tie goes to the lower id on a client as on the server.
      const away = ({ $row }: Handle): number => distance({ x, y }, $row);
      const sorted = this.near(name, { x, y }, radius).sort((a, b) => away(a) - away(b));
      return sorted.find((entity) => !accept || accept(entity));
    }
    const index = this.#indexOf(name);
    const { things, positions } = index;
    const found: number[] = [];
    let best: Handle | undefined;
    // Looking close by first keeps the cost flat in a crowd, where `radius` would take in everyone.
    for (const share of SEARCH_SHARES) {
      const reach = radius * share;
      let bestSquared = reach * reach;
      index.find(x, y, reach, reach, found);
      for (const i of found) {
        const row = things[i];
        const dx = positions[2 * i] - x;
        const dy = positions[2 * i + 1] - y;
        const squared = dx * dx + dy * dy;
        if (squared > bestSquared || !row.exists || (accept && !accept(row.handle))) continue;
        best = row.handle;
        bestSquared = squared;
      }
      if (best) break;
      found.length = 0;
    }
    return best;
  };

  readonly asSeenBy = (seat: Handle, entity: Handle): Point | undefined => {
    return this.#sim.server.asSeenBy(seat.id, entity.$row);
  };

  readonly finish = (placeOf?: (seat: Handle) => number, seats?: readonly Handle[]): void => {
    const rows = seats?.map(({ $row }) => $row);
    if (rows?.some((row) => row?.kind !== this.#sim.ruleset.seat)) {
      throw new Error("world.finish takes a list of seats, from world.seats or world.departed.");
    }
    this.#sim.server.finish(placeOf && ((row) => placeOf(row.handle)), rows);
  };

  readonly nextRound = (): void => {
    this.#sim.server.nextRound();
  };

  readonly refuse = (reason: string): never => {
    throw new Refusal(String(reason) || "The game refused that.");
  };

  /** What `control` is given: only what its player's client has too, in an order that both agree on. */
  #seen(rows: readonly Row[]): Handle[] {
    const avatar = this.#sim.acting as Row;
    return rows
      .filter((row) => seenBy(avatar, row))
      .sort((a, b) => a.id - b.id)
      .map((row) => row.handle);
  }

  #indexOf(name: string): SpatialIndex<Row> {
    this.#sim.refreshPositions();
    return this.#sim.table(this.#sim.ruleset.kind(name)).index;
  }
}

/** Whether that avatar's player can see the row. A client holds nothing that `visible` hides from it. */
function seenBy(avatar: Row, row: Row): boolean {
  const { sim } = avatar;
  const { interest } = sim.ruleset;
  const { visible } = row.kind.rules;
  const outside =
    interest &&
    row.kind.positioned &&
    (Math.abs(row.x - avatar.x) > interest.halfWidth ||
      Math.abs(row.y - avatar.y) > interest.halfHeight);
  if (outside) return false;
  if (!visible || !sim.authority || row.owner === avatar.owner) return true;
  // The hook is the server's, and may look at everything.
  sim.acting = undefined;
  try {
    return visible(row.handle as never, avatar.partner?.handle as never, sim.world);
  } finally {
    sim.acting = avatar;
  }
}

const SEARCH_SHARES = [1 / 16, 1 / 4, 1];
