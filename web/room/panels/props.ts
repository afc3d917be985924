import type { Scene } from "../../../src/client/scene/scene.ts";
import type { GameView } from "../../kit/view.ts";
import type { Visit } from "../visit.ts";

/** What the page's own panels are given, once a game is on the screen. */
export interface RoomProps {
  readonly visit: Visit;
  readonly view: GameView;
  readonly scene: Scene;
}
