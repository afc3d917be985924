import { type Column, wrapAngle } from "../../sim/define/layout.ts";
import type { Point } from "../../sim/maths/exact.ts";
import { Row } from "../../sim/state/row.ts";
import { isShot, movedAlone, SNAP_DISTANCE } from "../../sim/state/step.ts";
import type { Timeline } from "../predict/timeline.ts";
import { Glide } from "./glide.ts";

/** An error fades to about a third in this long, so it is all but gone in 100 ms. */
const FADE_MS = 45;
/** A smaller error is dropped, or an entity at rest would never be drawn exactly where it is. */
const NEGLIGIBLE_STEPS = 1e-3;
/** Of a kind's `correctionSpeed`. You steer by your own avatar, so that one is put right sooner. */
const GLIDE_SHARE = 0.5;
const STILL: Point = { x: 0, y: 0 };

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
  /** Of another's avatar that is carried forward: takes over the errors in its place. */
  readonly #glide: Glide | undefined;
  /** The timeline's velocity for that moment, in units a ms. Kept only for a glide. */
  #velocity: Point = STILL;

  constructor(row: Row, seatId: number) {
    const { kind, owner, sim } = row;
    const { sharp, correctionSpeed } = kind.rules;
    if (kind === sim.ruleset.avatar && owner !== seatId && !sharp)
      this.#glide = new Glide(correctionSpeed && correctionSpeed * GLIDE_SHARE);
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
    sample.sim.guess?.disguise(drawn);
    if (this.#glide) this.#glideOn(this.#glide, timeline, time, elapsedMs);
    return true;
  }

  #glideOn(glide: Glide, timeline: Timeline, time: number, elapsedMs: number): void {
    const was = this.#velocity;
    const next = timeline.at(Math.floor(time) + 1);
    this.#velocity = this.#velocityAt(timeline, time);
    glide.advance(elapsedMs);
    // Being stopped at the brink of an outcome is no real change of pace, so it is eased too.
    if (next.guess?.waiting.has(this.drawn.id)) {
      const sinceMs = (time % 1) * next.ruleset.tickMs;
      glide.absorb({ x: was.x * sinceMs, y: was.y * sinceMs }, was);
    }
    this.#shift(this.drawn.steps, glide.x, glide.y);
  }

  /** Draws it that far from where it is, and lets the difference fade. */
  displace(dx: number, dy: number): void {
    this.#shift(this.#errors, dx, dy);
  }

  #shift(steps: number[], dx: number, dy: number): void {
    const { x, y } = this.drawn.kind;
    if (!x || !y) return;
    steps[x.index] += dx / x.step;
    steps[y.index] += dy / y.step;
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
    if (!x || !y) return;
    const error = { x: this.#errors[x.index] * x.step, y: this.#errors[y.index] * y.step };
    const glide = this.#glide;
    if (glide) {
      const now = this.#velocityAt(timeline, this.time ?? 0);
      glide.absorb(error, { x: this.#velocity.x - now.x, y: this.#velocity.y - now.y });
      this.#errors[x.index] = this.#errors[y.index] = 0;
    }
    if (!this.#isJump((glide ?? error).x, (glide ?? error).y)) return;
    this.#errors.fill(0);
    glide?.stop();
  }

  #velocityAt(timeline: Timeline, time: number): Point {
    const [from, to] = [0, 1].map((i) => timeline.at(Math.floor(time) + i).get(this.drawn.id));
    if (!from || !to || this.#isJump(to.x - from.x, to.y - from.y)) return STILL;
    const { tickMs } = from.sim.ruleset;
    return { x: (to.x - from.x) / tickMs, y: (to.y - from.y) / tickMs };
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
