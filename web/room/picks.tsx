import type { JSX } from "preact";
import type { Scene } from "../../src/client/scene.ts";
import type { Types } from "../../src/sim/define/types.ts";
import type { GameView, PanelProps } from "../kit/view.ts";
import type { Visit } from "./visit.ts";

export interface Showing {
  readonly visit: Visit;
  readonly view: GameView;
  readonly scene: Scene;
}

export function panelProps({ visit, scene }: Showing): PanelProps<Types> {
  return { scene, command: (name, values) => visit.client.command(name, values) };
}

export function Picks(showing: Showing): JSX.Element | null {
  const { Picks } = showing.view;
  return Picks && showing.scene.seat ? <Picks {...panelProps(showing)} /> : null;
}
