import type { Audience } from "../../sim/define/fields.ts";
import { put } from "../../sim/define/layout.ts";
import type { GameEvent } from "../../sim/state/sim.ts";
import type { Timeline } from "../predict/timeline.ts";

/** Predicted again or confirmed, an event may shift by this much and still be the same one. */
const SAME_EVENT_MS = 250;
/** An event that is this much older than the latest frame is not worth playing. */
const STALE_MS = 1000;

interface Played {
  readonly key: string;
  tick: number;
}

/** Picks out the events to play, so that each plays once however often prediction repeats it. */
export class EventPlayer {
  readonly #timeline: Timeline;
  readonly #seatId: number;
  #played: Played[] = [];

  constructor(timeline: Timeline, seatId: number) {
    this.#seatId = seatId;
    this.#timeline = timeline;
  }

  /** The events not yet played. Each waits until its subject is drawn at the event's tick. */
  due(present: number, timeOf: (id: number) => number | undefined): GameEvent[] {
    const timeline = this.#timeline;
    const { ruleset, tick: last } = timeline.at(Math.floor(present));
    // Not counted from the present, which may be far ahead of all news, and goes back when a line dies.
    const first = Math.max(timeline.oldest, timeline.confirmed - ruleset.ticks(STALE_MS));
    const tolerance = ruleset.ticks(SAME_EVENT_MS);
    this.#played = this.#played.filter(({ tick }) => tick >= first - tolerance);
    const unmatched = new Set(this.#played);
    const due: GameEvent[] = [];
    for (let tick = first; tick <= last; tick++) {
      for (const event of timeline.at(tick).events ?? []) {
        if (!isFor(this.#seatId, event.kind.audience, event)) continue;
        const key = `${event.kind.index} ${event.subject.id}`;
        const same = nearest(unmatched, key, tick, tolerance);
        if (same) {
          unmatched.delete(same);
          same.tick = tick;
        } else if (tick <= (timeOf(event.subject.id) ?? present)) {
          this.#played.push({ key, tick });
          due.push(asToldTo(this.#seatId, event));
        }
      }
    }
    return due;
  }
}

/** A client makes events itself when it runs `move`, `touch` and `control`, whoever they are meant for. */
function isFor(seatId: number, audience: Audience, { subject }: GameEvent): boolean {
  return audience === "all" || (audience === "owner" && seatId !== 0 && subject.owner === seatId);
}

/** The event as the room would have sent it, with the fields that are hidden from that seat left blank. */
function asToldTo(seatId: number, event: GameEvent): GameEvent {
  const cells = { ...event.cells, steps: event.cells.steps.slice() };
  for (const column of event.kind.columns) {
    if (!isFor(seatId, column.audience, event)) put(cells, column, column.initial);
  }
  return { ...event, cells };
}

function nearest(
  played: Iterable<Played>,
  key: string,
  tick: number,
  tolerance: number,
): Played | undefined {
  let best: Played | undefined;
  let bestGap = tolerance + 1;
  for (const candidate of played) {
    const gap = Math.abs(candidate.tick - tick);
    if (gap < bestGap && candidate.key === key) [best, bestGap] = [candidate, gap];
  }
  return best;
}
