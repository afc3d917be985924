import type { Scene } from "../../../src/client/scene/scene.ts";
import { PANELS_MS, PanelScenes } from "./panel-scenes.ts";
import { Speaker } from "./sound/speaker.ts";
import type { Source } from "./source.ts";

/** Stands in for the stage while the view is a `Screen`: it has no canvas, devices or frame loop. */
export class ScreenStage {
  /** What was last shown. */
  scene: Scene | undefined;

  constructor(source: Source, signal: AbortSignal) {
    const panels = new PanelScenes(source.showing);
    const speaker = new Speaker(signal);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const showIn = (ms: number): void => {
      clearTimeout(timer);
      timer = setTimeout(show, ms);
    };
    const show = (): void => {
      // A countdown runs on while nothing arrives.
      showIn(PANELS_MS);
      const view = source.view.peek();
      const scene = view?.Screen && source.scene();
      if (!scene) return;
      this.scene = scene;
      panels.show(view, scene);
      speaker.play(view, scene, undefined, performance.now());
    };
    // Not at once: of two scenes in one task, Preact would render only the second.
    const stop = source.frames.subscribe(() => showIn(0));
    signal.addEventListener("abort", () => {
      stop();
      clearTimeout(timer);
    });
  }
}
