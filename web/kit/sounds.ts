import type { Scene, SceneEvent } from "../../src/client/scene/scene.ts";
import type { Entity, EventName, KindName, Types } from "../../src/sim/define/types.ts";
import type { Sample } from "./assets.ts";

/** A note that glides from one pitch to another as it dies away. For noise, the pitch is a filter's. */
export interface Tone {
  readonly wave: "sine" | "square" | "sawtooth" | "triangle" | "noise";
  readonly hz: number;
  readonly toHz?: number;
  readonly ms: number;
  /** From 0 to 1; 0.5 by default. */
  readonly volume?: number;
  readonly afterMs?: number;
}

export type Sound = readonly Tone[] | Sample;

type SoundFor<Cause, G extends Types> =
  Sound | ((cause: Cause, scene: Scene<G>) => Sound | undefined);

/** Each plays once, and more quietly the further its subject is from the camera. */
export interface Sounds<G extends Types> {
  readonly events?: {
    readonly [E in EventName<G>]?: SoundFor<Extract<SceneEvent<G>, { name: E }>, G>;
  };
  /** By the kind that an avatar's `control` spawned, so that a shot needs no event of its own. */
  readonly shots?: { readonly [K in KindName<G>]?: SoundFor<Entity<G, K>, G> };
}
