// An outcome is what a player could not be shown and then have taken away: one of the events that
// the game lists as `outcomes`, or the removal of an avatar. A client may guess at motion, but an
// outcome that hangs on what other players are pressing is not shown until the room has confirmed it.

import type { Kind } from "../define/kind.ts";
import { distance } from "../maths/exact.ts";
import { reach } from "./contacts.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";

/** A field that an outcome has changed, and the value that is shown meanwhile. */
interface Withheld {
  readonly id: number;
  readonly index: number;
  readonly steps: number;
}

/** One tick of a client's prediction. */
export class Guess {
  /** By this tick, and by those guessed before it. */
  withheld: readonly Withheld[];
  /** The ids of those that `move` has brought to the brink of an outcome. They wait there, and touch nothing. */
  readonly waiting = new Set<number>();
  readonly #sim: Sim;
  readonly #seatId: number;

  constructor(sim: Sim, seatId: number, previous: Guess | undefined) {
    this.#sim = sim;
    this.#seatId = seatId;
    this.withheld = previous?.withheld ?? [];
  }

  /** A `move` that comes to an outcome is undone. */
  move(row: Row, move: NonNullable<Kind["rules"]["move"]>): void {
    const before = this.#attempt([row], () => move(row.handle as never, row.sim.world));
    if (!before) return;
    this.#restore(row, before[0]);
    this.waiting.add(row.id);
  }

  /**
   * A `touch` that comes to an outcome stands, since it is the best guess at how the two go on, but
   * only its push is shown. One that does more than can be hidden, such as to remove either of them
   * or carry it off, is undone.
   */
  touch(a: Row, b: Row, hook: () => void): void {
    const rows = [a, b];
    const before = !rows.some(({ id }) => this.waiting.has(id)) && this.#attempt(rows, hook);
    if (!before) return;
    const push = reach(before[0]) + reach(before[1]);
    const glaring = rows.some(
      (row, i) => !row.exists || row.boxed !== before[i].boxed || distance(row, before[i]) > push,
    );
    for (const [i, row] of rows.entries()) {
      if (glaring) this.#restore(row, before[i]);
      else this.#withhold(row, before[i]);
    }
  }

  /** A player who acts on an outcome, as by kicking the ball that they may have won, is shown it after all. */
  control(avatar: Row, hook: () => void): void {
    const own = this.withheld.filter(({ id }) => id === avatar.id);
    const before = own.map(({ index }) => avatar.steps[index]);
    hook();
    if (own.some(({ index }, i) => avatar.steps[index] !== before[i])) this.withheld = [];
  }

  /** Gives a copy of a row the values that are to be shown. */
  disguise(row: Row): void {
    for (const { id, index, steps } of this.withheld) if (id === row.id) row.steps[index] = steps;
  }

  /** Runs a hook. If it comes to an outcome, drops its events and returns the rows as they were. */
  #attempt(rows: readonly Row[], hook: () => void): Row[] | undefined {
    const sim = this.#sim;
    const { events = [], ruleset } = sim;
    const avatars = rows.filter(({ kind }) => kind === ruleset.avatar);
    // What a player brings on themselves is as good as certain, and must be felt at once.
    const own = avatars.length > 0 && avatars.every(({ owner }) => owner === this.#seatId);
    const doubtful = !own && (avatars.length > 0 || ruleset.game.outcomes !== undefined);
    const before = doubtful ? rows.map((row) => row.copyInto(sim)) : undefined;
    const eventCount = events.length;
    hook();
    if (!before) return undefined;
    const emitted = events.slice(eventCount).some(({ kind }) => kind.outcome);
    if (!emitted && avatars.every(({ exists }) => exists)) return undefined;
    events.length = eventCount;
    return before;
  }

  #restore(row: Row, before: Row): void {
    Object.assign(row.steps, before.steps);
    row.boxed = before.boxed;
    if (!row.exists) this.#sim.insert(before);
  }

  #withhold({ id, kind, steps }: Row, before: Row): void {
    const changed = kind.columns.filter(
      ({ smooth, index }) => !smooth && steps[index] !== before.steps[index],
    );
    // At the front, so that of two values for one field the earlier is applied last.
    this.withheld = [
      ...changed.map(({ index }) => ({ id, index, steps: before.steps[index] })),
      ...this.withheld,
    ];
  }
}
