import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Types } from "../../../src/sim/define/types.ts";
import type { GameView, PanelProps } from "../../kit/view.ts";
import type { Visit } from "../visit.ts";

/** What the page's own panels are given, once a game is on the screen. */
export interface RoomProps {
  readonly visit: Visit;
  readonly view: GameView;
  readonly scene: Scene;
}

/** What a game's own panels, its Hud and its Picks, are given. */
export function panelProps({ visit, scene }: RoomProps): PanelProps<Types> {
  return { scene, command: (name, values) => visit.client.command(name, values) };
}
