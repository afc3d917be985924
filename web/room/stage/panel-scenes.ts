import type { Scene } from "../../../src/client/scene/scene.ts";
import { dealColours } from "../../kit/paint.ts";
import type { GameView } from "../../kit/view.ts";
import type { Source } from "./source.ts";

/** How often the panels are given a scene. */
export const PANELS_MS = 200;

/** Hands scenes to the panels. They skip most, so each has the events of those that were skipped. */
export class PanelScenes {
  readonly #showing: Source["showing"];
  #events: Scene["events"][number][] = [];

  constructor(showing: Source["showing"]) {
    this.#showing = showing;
  }

  skip(scene: Scene): void {
    this.#events.push(...scene.events);
  }

  show(view: GameView, scene: Scene): void {
    dealColours(scene);
    const events = [...this.#events.splice(0), ...scene.events];
    this.#showing.value = { view, scene: { ...scene, events } };
  }
}
