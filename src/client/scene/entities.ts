// Decides at what time each entity is drawn:
//
//   your avatar, and most things   the present, which is predicted
//   kinds marked `sharp`           the past, which is interpolated between frames
//   a shot                         its shooter's time at first, and then its target's: see shots.ts

import { parentOf } from "../../sim/define/ids.ts";
import type { Row } from "../../sim/state/row.ts";
import { isShot } from "../../sim/state/step.ts";
import type { Moment } from "../net/clocks.ts";
import type { Timeline } from "../predict/timeline.ts";
import { type Backdrop, type Flight, flightOf, landed } from "./shots.ts";
import { Smoother } from "./smoothing.ts";

interface Entry {
  readonly smoother: Smoother;
  readonly timing: keyof Moment | Flight;
  /** Whether it was in the latest scene. */
  shown: boolean;
}

/** The entities being drawn, each with its own time and smoothing. */
export class DrawnEntities {
  readonly #timeline: Timeline;
  readonly #seatId: number;
  readonly #entries = new Map<number, Entry>();
  #lastPresent: number | undefined;

  constructor(timeline: Timeline, seatId: number) {
    this.#timeline = timeline;
    this.#seatId = seatId;
  }

  /** The tick, with a fraction, at which that entity was last drawn. */
  timeOf(id: number): number | undefined {
    return this.#entries.get(id)?.smoother.time;
  }

  /** Returns every entity to draw, as it is to be drawn. */
  update({ present, past }: Moment): Row[] {
    const timeline = this.#timeline;
    const now = timeline.at(Math.floor(present));
    const { ruleset } = now;
    const anySharp = ruleset.entityKinds.some((kind) => kind.rules.sharp);
    const then = anySharp ? timeline.at(Math.floor(past)) : now;
    const elapsed = Math.max(0, present - (this.#lastPresent ?? present));
    this.#lastPresent = present;

    const entries = [...this.#entries.values()];
    const backdrop: Backdrop = {
      timeline,
      present,
      past,
      you: this.#entries.get(now.avatarOf(this.#seatId)?.id ?? -1)?.smoother.drawn,
      sharp: entries
        .filter(({ timing, shown }) => timing === "past" && shown)
        .map(({ smoother }) => smoother.drawn),
    };
    // Shots in flight go last, since they depend on where the rest are drawn.
    for (const entry of entries)
      if (typeof entry.timing === "string") show(entry, backdrop, elapsed);
    for (const entry of entries)
      if (typeof entry.timing !== "string") show(entry, backdrop, elapsed);

    for (const [id, { smoother, shown }] of this.#entries) {
      // Gone at its own time, it is kept until gone at both, or the loop below would add it again.
      const { kind } = smoother.drawn;
      if (!shown && now.get(id)?.kind !== kind && then.get(id)?.kind !== kind)
        this.#entries.delete(id);
    }
    for (const sim of new Set([now, then])) {
      for (const kind of ruleset.entityKinds) {
        for (const row of sim.table(kind).rows) {
          if (!this.#entries.has(row.id)) show(this.#add(row, backdrop), backdrop, 0);
        }
      }
    }
    return [...this.#entries.values()]
      .filter(({ shown }) => shown)
      .map(({ smoother }) => smoother.drawn);
  }

  #add(row: Row, backdrop: Backdrop): Entry {
    const smoother = new Smoother(row, this.#seatId);
    const entry = { smoother, timing: this.#timingFor(row, smoother, backdrop), shown: false };
    this.#entries.set(row.id, entry);
    return entry;
  }

  #timingFor(row: Row, smoother: Smoother, backdrop: Backdrop): Entry["timing"] {
    const mine = this.#seatId !== 0 && row.owner === this.#seatId;
    if (isShot(row)) {
      const shooter = this.#entries.get(parentOf(row.id))?.smoother.drawn;
      return flightOf(smoother, shooter, mine, backdrop) ?? "present";
    }
    const own = mine && row.kind === row.sim.ruleset.avatar;
    return row.kind.rules.sharp && !own ? "past" : "present";
  }
}

/** Moves an entity on by `elapsed` ticks. */
function show(entry: Entry, backdrop: Backdrop, elapsed: number): void {
  const { smoother, timing } = entry;
  const { timeline } = backdrop;
  const elapsedMs = elapsed * smoother.drawn.sim.ruleset.tickMs;
  if (typeof timing === "string") {
    entry.shown = smoother.update(timeline, backdrop[timing], elapsedMs);
    return;
  }
  const time = landed(smoother, timing.advance(backdrop, elapsed), timeline);
  const exists = smoother.update(timeline, time, elapsedMs);
  entry.shown = exists || (entry.shown && (timing.lingers?.(backdrop) ?? false));
  if (entry.shown) timing.steer?.(backdrop, time, elapsed);
}
