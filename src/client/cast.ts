// Decides at what time each entity is drawn:
//
//   your avatar, and most things   the present
//   sharp kinds                    the past
//   a shot                         its shooter's time at first, easing onto its targets' time

import { parentOf } from "../sim/define/ids.ts";
import { distance, type Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import { SNAP_DISTANCE } from "../sim/state/step.ts";
import { steerToViewer } from "./steer.ts";
import type { Timeline } from "./timeline.ts";
import { Track } from "./track.ts";

/** While your shot falls back to the past, it loses this share of its speed. */
const FALL_BACK_RATE = 0.6;
/** While another's shot catches up with the present, it gains this multiple of its speed. */
const CATCH_UP_RATE = 1.5;

export interface Moment {
  readonly present: number;
  readonly past: number;
}

type Timing =
  | { readonly clock: "present" | "past" }
  /** `behind` counts ticks before the present. */
  | { readonly clock: "falling back"; behind: number }
  | { readonly clock: "catching up"; behind: number; readonly muzzle?: Point }
  /** Another's shot, unseen until its shooter, drawn in the past, fires it. */
  | { readonly clock: "unfired" };

interface Part {
  readonly track: Track;
  timing: Timing;
}

/** The entities on show. */
export class Cast {
  readonly #timeline: Timeline;
  readonly #seatId: number;
  readonly #parts = new Map<number, Part>();
  #lastPresent: number | undefined;

  constructor(timeline: Timeline, seatId: number) {
    this.#timeline = timeline;
    this.#seatId = seatId;
  }

  /** The tick, with a fraction, at which that entity was last drawn. */
  timeOf(id: number): number | undefined {
    return this.#parts.get(id)?.track.time;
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

    const armed = now.avatarOf(this.#seatId) !== undefined;
    const drawn: Row[] = [];
    const show = (part: Part, ticks: number): boolean => {
      const { track } = part;
      const exists = track.update(
        timeline,
        advance(part.timing, moment, ticks),
        ticks * ruleset.tickMs,
      );
      if (!exists) return false;
      drawn.push(track.drawn);
      if (part.timing.clock === "unfired" && armed) {
        const muzzle = { x: track.drawn.x, y: track.drawn.y };
        part.timing = { clock: "catching up", behind: moment.present - moment.past, muzzle };
      }
      const { timing } = part;
      if (timing.clock === "catching up" && timing.muzzle && timing.behind > 0) {
        const { present } = moment;
        steerToViewer(
          track.drawn,
          timing.muzzle,
          present - timing.behind,
          present,
          timeline,
          this.#seatId,
        );
      }
      return true;
    };

    for (const [id, part] of this.#parts) {
      if (show(part, elapsed)) continue;
      // A part that is over on its own clock stays while the other still has it, or it would be cast again.
      const { kind } = part.track.drawn;
      if (now.get(id)?.kind !== kind && then.get(id)?.kind !== kind) this.#parts.delete(id);
    }
    for (const sim of new Set([now, then])) {
      for (const kind of ruleset.entityKinds) {
        for (const row of sim.table(kind).rows) {
          if (!this.#parts.has(row.id)) show(this.#admit(row, moment), 0);
        }
      }
    }
    return drawn;
  }

  #admit(row: Row, moment: Moment): Part {
    const track = new Track(row);
    const part = { track, timing: this.#timingFor(row, track, moment) };
    this.#parts.set(row.id, part);
    return part;
  }

  #timingFor(row: Row, track: Track, moment: Moment): Timing {
    const { avatar } = row.sim.ruleset;
    const mine = this.#seatId !== 0 && row.owner === this.#seatId;
    if (parentOf(row.id) === 0) {
      const own = mine && row.kind === avatar;
      return { clock: row.kind.rules.sharp && !own ? "past" : "present" };
    }
    if (avatar.rules.sharp)
      return mine ? { clock: "falling back", behind: 0 } : { clock: "unfired" };
    return mine ? { clock: "present" } : this.#fromMuzzle(row, track, moment);
  }

  /** News of another's shot comes when it is well on its way, so it is started again from them. */
  #fromMuzzle(row: Row, track: Track, { present }: Moment): Timing {
    const timeline = this.#timeline;
    let born = row;
    while (born.sim.tick > timeline.oldest) {
      const earlier = timeline.at(born.sim.tick - 1).get(row.id);
      if (!earlier) break;
      born = earlier;
    }
    const shooter = born.sim.get(parentOf(row.id));
    const shooterDrawn = this.#parts.get(parentOf(row.id))?.track.drawn;
    const reach = row.kind.rules.snapDistance ?? SNAP_DISTANCE;
    // One that merely came into view was fired long ago.
    if (!shooter || !shooterDrawn || distance(shooter, born) > reach) return { clock: "present" };
    track.displace(shooterDrawn.x - shooter.x, shooterDrawn.y - shooter.y);
    return { clock: "catching up", behind: present - born.sim.tick };
  }
}

/** Moves a timing on by `elapsed` ticks, and returns the tick to draw at. */
function advance(timing: Timing, { present, past }: Moment, elapsed: number): number {
  switch (timing.clock) {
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
