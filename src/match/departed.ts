import * as v from "valibot";
import type { Cells } from "../sim/define/cells.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { clearRefs, idsIn } from "../sim/state/holds.ts";
import { Row } from "../sim/state/row.ts";
import { Sim, seatFields } from "../sim/state/sim.ts";
import { readTable, savedTable, writeTable } from "./saved-table.ts";

/** An endless game never clears the list, so it needs a bound. */
export const MAX_DEPARTED = 500;

export const savedDeparted = v.object({
  /** Each line is headed by the id that a seat had. */
  seats: savedTable,
  /** One for each line. */
  players: v.array(v.nullable(v.string())),
});

export type SavedDeparted = v.InferOutput<typeof savedDeparted>;

/** The seats that were given up during this match, each as it was then. */
export class Departed {
  /** Who held each, or null for a bot. The first to leave is first. */
  readonly players = new Map<Row, string | null>();
  /** An empty world for them to belong to, so that nothing done to one is sent to anybody. */
  readonly #nowhere: Sim;

  constructor(ruleset: Ruleset) {
    this.#nowhere = new Sim(ruleset);
  }

  add(id: number, { steps, boxed }: Cells, player: string | null): void {
    const kind = this.#nowhere.ruleset.seat;
    const seat = new Row(this.#nowhere, kind, id, id, { steps: steps.slice(), boxed });
    seat.exists = false;
    Object.assign(seatFields(seat), { host: false, away: false });
    // Their ids may be handed out again, and would then name strangers.
    for (const held of new Set(idsIn(kind, seat))) if (held !== 0) clearRefs(seat, held);
    this.players.set(seat, player);
    if (this.players.size <= MAX_DEPARTED) return;
    const all = [...this.players.keys()];
    this.players.delete(all.find((each) => seatFields(each).score === 0) ?? all[0]);
  }

  /** Removes and returns the seat that this player, or the bot of this name, gave up. */
  take(player: string | null, name: string): Row | undefined {
    const own = [...this.players.keys()].filter((seat) => this.players.get(seat) === player);
    // A player may have had a seat in each of several tabs. A new name must not pick the best of them.
    own.sort((a, b) => seatFields(a).score - seatFields(b).score);
    const seat = own.find((each) => seatFields(each).name === name) ?? (player && own[0]);
    if (seat) this.players.delete(seat);
    return seat || undefined;
  }

  save(): SavedDeparted {
    return {
      seats: writeTable(
        this.#nowhere.ruleset.seat,
        Array.from(this.players.keys(), (seat) => [seat.id, 0, seat]),
      ),
      players: [...this.players.values()],
    };
  }

  load({ seats, players }: SavedDeparted): void {
    const lines = [...readTable(this.#nowhere.ruleset.seat, seats)];
    for (const [i, [id, , cells]] of lines.entries()) this.add(id, cells, players[i] ?? null);
  }
}
