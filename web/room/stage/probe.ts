import { options } from "preact";
import { useCallback, useEffect, useMemo } from "preact/hooks";
import type { Point } from "../../../src/sim/maths/exact.ts";
import type { Stage } from "./stage.ts";

/** A `Screen` has only a scene. */
export type Watched = Pick<Stage, "scene"> &
  Partial<Pick<Stage, "frame" | "input" | "overlay" | "afterFrame">>;

interface DrawnScene {
  you: number | null;
  entities: { id: number; kind: string; x: number; y: number }[];
}

declare global {
  interface Window {
    edgecade?: {
      scene(): DrawnScene;
      input(): Stage["input"];
      /** How many frames have been drawn, and before how many of them Preact had rendered. */
      readonly counts: { frames: number; renders: number };
      /** Where a point of the world was last drawn, in CSS pixels from the canvas's corner. */
      toScreen(point: Point): Point | undefined;
    };
  }
}

function drawn({ scene }: Watched): DrawnScene {
  const entities = (scene?.entities ?? []).map((entity) => {
    const { x, y } = entity as unknown as Point;
    return { id: entity.id, kind: entity.kind, x, y };
  });
  return { you: scene?.you?.id ?? null, entities };
}

/** Keeps `window.edgecade` for as long as the caller is shown. Returns what counts a frame. */
export function useSceneProbe(stage: Watched): () => void {
  const tally = useMemo(() => ({ counts: { frames: 0, renders: 0 }, rendered: false }), []);
  useEffect(() => {
    const { diffed } = options;
    options.diffed = (vnode) => {
      tally.rendered = true;
      diffed?.(vnode);
    };
    window.edgecade = {
      counts: tally.counts,
      input: () => stage.input ?? {},
      scene: () => drawn(stage),
      toScreen: (point) => stage.frame?.toScreen(point),
    };
    return () => {
      Object.assign(options, { diffed });
      delete window.edgecade;
    };
  }, [stage, tally]);
  return useCallback(() => {
    tally.counts.frames++;
    if (tally.rendered) tally.counts.renders++;
    tally.rendered = false;
  }, [tally]);
}
