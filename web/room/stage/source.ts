import type { ReadonlySignal, Signal } from "@preact/signals";
import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Types } from "../../../src/sim/define/types.ts";
import type { GameView, ViewProps } from "../../kit/view.ts";

/** Where a stage gets its scenes: a room, or a replay. */
export interface Source {
  readonly view: ReadonlySignal<GameView | undefined>;
  /** What the panels show. The stage sets it a few times a second. */
  readonly showing: Signal<{ view: GameView; scene: Scene } | undefined>;
  /** Changes when there is news. A `Screen` has no frame loop, and is redrawn by this. */
  readonly frames: ReadonlySignal<number>;
  /** The painter is made anew when this or the view changes. */
  level(): string | undefined;
  /** Changes when time has jumped, so that a painter drops its particles. A renderer is kept. */
  cuts?(): number;
  /** What to draw now, with the events since the previous call. */
  scene(): Scene | undefined;
  /** How much time to tell the painter has passed, if that is not the real time. */
  elapsedMs?(realMs: number): number;
  /** Without one, the stage takes no keys and no presses. */
  readonly player?: Player;
}

/** Where the controls lead. */
export interface Player extends Pick<ViewProps<Types>, "command"> {
  /** `drifting`: the input only follows a mouse that nobody is using. */
  steer(input: Readonly<Record<string, unknown>>, drifting: boolean): void;
}
