import { type Column, wrapAngle } from "../../sim/define/layout.ts";
import { Row } from "../../sim/state/row.ts";
import { isShot, movedAlone, SNAP_DISTANCE } from "../../sim/state/step.ts";
import type { Timeline } from "../predict/timeline.ts";

/** An error fades to about a third in this long, so it is all but gone in 100 ms. */
const FADE_MS = 45;
/** A smaller error is dropped, or an entity at rest would never be drawn exactly where it is. */
const NEGLIGIBLE_STEPS = 1e-3;

/**
 * Smooths one entity from scene to scene. It interpolates between ticks and, when the timeline is
 * corrected, keeps the difference as an error that fades, so that the entity does not jump.
 */
export class Smoother {
  /** The entity as last drawn. Its smooth fields may hold fractions of a step. */
  readonly drawn: Row;
  /** The tick, with a fraction, that it was last drawn at. */
  time: number | undefined;
  /** The timeline's values for that moment, without the errors. */
  #sampled: number[] | undefined;
  #revision = 0;
  /** For each field, how many steps it is drawn from its true value. */
  readonly #errors: number[];
  readonly #smooth: readonly Column[];

  constructor(row: Row) {
    this.drawn = row.copyInto(row.sim);
    this.#errors = row.steps.map(() => 0);
    this.#smooth = row.kind.columns.filter((column) => column.smooth);
  }

  /** Brings `drawn` to `time`. Returns false if the entity does not exist then. */
  update(timeline: Timeline, time: number, elapsedMs: number): boolean {
    if (this.#revision !== timeline.revision) this.#absorbCorrection(timeline);
    this.#revision = timeline.revision;
    this.time = time;
    const sample = this.#sample(timeline, time);
    this.#sampled = sample?.steps;
    if (!sample) return false;
    const { drawn } = this;
    const kept = this.#keptAfter(elapsedMs);
    drawn.sim = sample.sim;
    drawn.boxed = sample.boxed;
    for (let i = 0; i < sample.steps.length; i++) {
      const error = this.#errors[i] * kept;
      this.#errors[i] = Math.abs(error) < NEGLIGIBLE_STEPS ? 0 : error;
      drawn.steps[i] = sample.steps[i] + this.#errors[i];
    }
    return true;
  }

  /** Draws it that far from where it is, and lets the difference fade. */
  displace(dx: number, dy: number): void {
    const { x, y } = this.drawn.kind;
    if (!x || !y) return;
    this.#errors[x.index] += dx / x.step;
    this.#errors[y.index] += dy / y.step;
  }

  /** The share of the error that is left after that long. */
  #keptAfter(elapsedMs: number): number {
    const faded = Math.exp(-elapsedMs / FADE_MS);
    const { x, y, rules } = this.drawn.kind;
    if (!x || !y || rules.correctionSpeed === undefined) return faded;
    const error = Math.hypot(this.#errors[x.index] * x.step, this.#errors[y.index] * y.step);
    const furthest = (rules.correctionSpeed * elapsedMs) / 1000;
    return error > furthest ? Math.max(faded, 1 - furthest / error) : faded;
  }

  /** Adds to the errors whatever the timeline has changed about the moment last drawn. */
  #absorbCorrection(timeline: Timeline): void {
    const before = this.#sampled;
    const after = before && this.#sample(timeline, this.time ?? 0);
    if (!before || !after) return;
    for (const column of this.#smooth) {
      this.#errors[column.index] += between(
        column,
        after.steps[column.index],
        before[column.index],
      );
    }
    const { x, y } = this.drawn.kind;
    if (x && y && this.#isJump(this.#errors[x.index] * x.step, this.#errors[y.index] * y.step)) {
      this.#errors.fill(0);
    }
  }

  /** The entity at a fractional tick, interpolated between the ticks on either side. */
  #sample(timeline: Timeline, time: number): Row | undefined {
    const tick = Math.floor(time);
    const { id, kind } = this.drawn;
    const from = timeline.at(tick).get(id);
    if (from?.kind !== kind) return undefined;
    // A shot is taken away in the tick in which it hits, but has that far still to be seen flying.
    const to = timeline.at(tick + 1).get(id) ?? (isShot(from) ? movedAlone(from) : undefined);
    if (to?.kind !== kind || this.#isJump(to.x - from.x, to.y - from.y)) return from;
    const steps = from.steps.slice();
    for (const column of this.#smooth) {
      steps[column.index] +=
        between(column, steps[column.index], to.steps[column.index]) * (time - tick);
    }
    return new Row(from.sim, kind, id, from.owner, { steps, boxed: from.boxed });
  }

  #isJump(dx: number, dy: number): boolean {
    return Math.hypot(dx, dy) > (this.drawn.kind.rules.snapDistance ?? SNAP_DISTANCE);
  }
}

/** The steps from one value to another; for an angle, the short way round. */
function between(column: Column, from: number, to: number): number {
  if (column.type !== "angle") return to - from;
  const whole = Math.round(to - from);
  return wrapAngle(column, whole) + (to - from - whole);
}
