// Decides at what time each entity is drawn:
//
//   your avatar, and most things   the present, which is predicted
//   kinds marked `sharp`           the past, which is interpolated between frames
//   a shot                         its shooter's time at first, easing onto its targets' time
//
// A shot is whatever an avatar spawns from `control`, unless its kind is `placed`. Changing its time
// in flight lets it be seen both to leave the shooter and to hit the target, though the two are drawn
// at different times.

import { parentOf } from "../../sim/define/ids.ts";
import { distance, type Point } from "../../sim/maths/exact.ts";
import type { Row } from "../../sim/state/row.ts";
import { SNAP_DISTANCE } from "../../sim/state/step.ts";
import type { Timeline } from "../predict/timeline.ts";
import { Smoother } from "./smoothing.ts";
import { steerToAvatar } from "./steer.ts";

/** While your shot falls back to the past, it loses this share of its speed. */
const FALL_BACK_RATE = 0.6;
/** While another's shot catches up with the present, it gains this multiple of its speed. */
const CATCH_UP_RATE = 1.5;

/** The two clocks' readings for one scene, in ticks. */
export interface Moment {
  readonly present: number;
  readonly past: number;
}

type Timing =
  | { readonly mode: "present" | "past" }
  /** `behind` counts ticks before the present. */
  | { readonly mode: "falling back"; behind: number }
  | { readonly mode: "catching up"; behind: number; readonly muzzle?: Point }
  /** Another's shot, unseen until its shooter, drawn in the past, fires it. */
  | { readonly mode: "unfired" };

interface Entry {
  readonly smoother: Smoother;
  timing: Timing;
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
  update(moment: Moment): Row[] {
    const timeline = this.#timeline;
    const now = timeline.at(Math.floor(moment.present));
    const { ruleset } = now;
    const anySharp = ruleset.entityKinds.some((kind) => kind.rules.sharp);
    const then = anySharp ? timeline.at(Math.floor(moment.past)) : now;
    const elapsed = Math.max(0, moment.present - (this.#lastPresent ?? moment.present));
    this.#lastPresent = moment.present;

    const hasAvatar = now.avatarOf(this.#seatId) !== undefined;
    const drawn: Row[] = [];
    const show = (entry: Entry, ticks: number): boolean => {
      const { smoother } = entry;
      const exists = smoother.update(
        timeline,
        advance(entry.timing, moment, ticks),
        ticks * ruleset.tickMs,
      );
      if (!exists) return false;
      drawn.push(smoother.drawn);
      if (entry.timing.mode === "unfired" && hasAvatar) {
        const muzzle = { x: smoother.drawn.x, y: smoother.drawn.y };
        entry.timing = { mode: "catching up", behind: moment.present - moment.past, muzzle };
      }
      const { timing } = entry;
      if (timing.mode === "catching up" && timing.muzzle && timing.behind > 0) {
        const { present } = moment;
        steerToAvatar(
          smoother.drawn,
          timing.muzzle,
          present - timing.behind,
          present,
          timeline,
          this.#seatId,
        );
      }
      return true;
    };

    for (const [id, entry] of this.#entries) {
      if (show(entry, elapsed)) continue;
      // Gone at its own time, it is kept until gone at both, or the loop below would add it again.
      const { kind } = entry.smoother.drawn;
      if (now.get(id)?.kind !== kind && then.get(id)?.kind !== kind) this.#entries.delete(id);
    }
    for (const sim of new Set([now, then])) {
      for (const kind of ruleset.entityKinds) {
        for (const row of sim.table(kind).rows) {
          if (!this.#entries.has(row.id)) show(this.#add(row, moment), 0);
        }
      }
    }
    return drawn;
  }

  #add(row: Row, moment: Moment): Entry {
    const smoother = new Smoother(row);
    const entry = { smoother, timing: this.#timingFor(row, smoother, moment) };
    this.#entries.set(row.id, entry);
    return entry;
  }

  #timingFor(row: Row, smoother: Smoother, moment: Moment): Timing {
    const { avatar } = row.sim.ruleset;
    const mine = this.#seatId !== 0 && row.owner === this.#seatId;
    if (parentOf(row.id) === 0 || row.kind.rules.placed) {
      const own = mine && row.kind === avatar;
      return { mode: row.kind.rules.sharp && !own ? "past" : "present" };
    }
    if (avatar.rules.sharp) return mine ? { mode: "falling back", behind: 0 } : { mode: "unfired" };
    return mine ? { mode: "present" } : this.#fromMuzzle(row, smoother, moment);
  }

  /** Another's shot is well on its way when its frame comes, so it restarts at the shooter. */
  #fromMuzzle(row: Row, smoother: Smoother, { present }: Moment): Timing {
    const timeline = this.#timeline;
    let born = row;
    while (born.sim.tick > timeline.oldest) {
      const earlier = timeline.at(born.sim.tick - 1).get(row.id);
      if (!earlier) break;
      born = earlier;
    }
    const shooter = born.sim.get(parentOf(row.id));
    const shooterDrawn = this.#entries.get(parentOf(row.id))?.smoother.drawn;
    const reach = row.kind.rules.snapDistance ?? SNAP_DISTANCE;
    // A shot first seen far from its shooter was fired earlier, out of this player's sight.
    if (!shooter || !shooterDrawn || distance(shooter, born) > reach) return { mode: "present" };
    smoother.displace(shooterDrawn.x - shooter.x, shooterDrawn.y - shooter.y);
    return { mode: "catching up", behind: present - born.sim.tick };
  }
}

/** Moves a timing on by `elapsed` ticks, and returns the tick to draw at. */
function advance(timing: Timing, { present, past }: Moment, elapsed: number): number {
  switch (timing.mode) {
    case "present":
      return present;
    case "past":
    case "unfired":
      return past;
    case "falling back":
      timing.behind += elapsed * FALL_BACK_RATE;
      return Math.max(past, present - timing.behind);
    case "catching up":
      timing.behind = Math.max(0, timing.behind - elapsed * CATCH_UP_RATE);
      return present - timing.behind;
  }
}
