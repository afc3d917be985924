import type { Scene } from "../client/scene/scene.ts";
import type { Point } from "../sim/maths/exact.ts";
import type { Handle } from "../sim/state/handle.ts";

/** In units a second: at 60 scenes a second, a step that differs from the last by 2 units. */
const VISIBLE_CHANGE = 120;
/** A real change of pace explains one that is drawn within this long of it. */
const NEAR_MS = 50;
/** Scenes closer together than this are too close to take a speed from. */
const LEAST_TICKS = 0.5;

interface Track extends Point {
  readonly tick: number;
  /** In units a second. */
  readonly velocity: Point | undefined;
}

/** How sharply each of the others' avatars changes its pace, in a run of scenes. */
export class Lurches {
  /** By avatar, in order. */
  readonly byAvatar = new Map<number, { readonly tick: number; readonly size: number }[]>();
  /** How long others' avatars were in the scenes, added up over them all. */
  seconds = 0;
  #tracks = new Map<number, Track>();

  add(scene: Scene): void {
    const last = this.#tracks;
    this.#tracks = new Map();
    for (const entity of scene.entities) {
      const { id, kind, sim, x, y } = (entity as unknown as Handle).$row;
      if (kind !== sim.ruleset.avatar || id === scene.you?.id) continue;
      const tick = scene.tickOf(entity);
      const was = last.get(id);
      if (!was || tick - was.tick < LEAST_TICKS) {
        this.#tracks.set(id, was ?? { x, y, tick, velocity: undefined });
        continue;
      }
      const seconds = (tick - was.tick) / scene.tickRate;
      const velocity = { x: (x - was.x) / seconds, y: (y - was.y) / seconds };
      this.#tracks.set(id, { x, y, tick, velocity });
      this.seconds += seconds;
      if (!was.velocity) continue;
      const size = Math.hypot(velocity.x - was.velocity.x, velocity.y - was.velocity.y);
      if (size > 0 && !this.byAvatar.get(id)?.push({ tick, size }))
        this.byAvatar.set(id, [{ tick, size }]);
    }
  }
}

/** Counts the drawn lurches that are visibly sharper than any which the avatar really made about then. */
export function countJumps(drawn: Lurches, real: Lurches, tickRate: number, until: number): number {
  const near = (NEAR_MS * tickRate) / 1000;
  let count = 0;
  for (const [id, lurches] of drawn.byAvatar) {
    const truth = real.byAvatar.get(id) ?? [];
    let lastJump = -Infinity;
    for (const { tick, size } of lurches) {
      if (size <= VISIBLE_CHANGE || tick + near > until) continue;
      const explains = (it: { tick: number; size: number }): boolean =>
        Math.abs(it.tick - tick) <= near && size - it.size <= VISIBLE_CHANGE;
      if (truth.some(explains)) continue;
      // Its start and its end are one jump.
      if (tick - lastJump > near) count++;
      lastJump = tick;
    }
  }
  return count;
}
