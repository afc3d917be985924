// Mounts the components that a game's view brings.

import { type ComponentType, type JSX, options } from "preact";
import { useErrorBoundary, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Types } from "../../../src/sim/define/types.ts";
import { isIdlePane } from "../../dev/pane-name.ts";
import type { ViewProps } from "../../kit/view.ts";
import type { RoomProps } from "./props.ts";

const PRESS_HANDLER = /^on(Click|DblClick|(Pointer|Mouse)Down|TouchStart)/;

// The pointer passes through a Hud, except where something listens for it. CSS cannot see listeners,
// so each element that has one is marked.
const { vnode: earlier } = options;
options.vnode = (vnode) => {
  const { type, props } = vnode;
  if (typeof type === "string" && Object.keys(props).some((name) => PRESS_HANDLER.test(name)))
    Object.assign(props, { "data-pressable": "" });
  earlier?.(vnode);
};

/** A replay shows these parts too, and has no more of a visit than this. */
type PartsProps = Omit<RoomProps, "visit"> & {
  readonly visit: Pick<RoomProps["visit"], "command">;
};
type PartProps = PartsProps & { readonly Part: ComponentType<ViewProps<Types>> };

function Mounted({ visit, scene, Part }: PartProps): JSX.Element {
  const { command } = visit;
  // Once for each scene, however often the page renders, so that no event is given twice.
  const part = useMemo(() => <Part scene={scene} command={command} />, [Part, scene, command]);
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown));
  if (!error) return part;
  return (
    <p class="problem" role="alert">
      This part of the game has failed. The console says why.
      <button type="button" onClick={retry}>
        Try again
      </button>
    </p>
  );
}

/** The game's own choices for a seated player, such as a team or a ship. */
export function Picks(room: PartsProps): JSX.Element | null {
  const { Picks } = room.view;
  return Picks && room.scene.seat ? <Mounted {...room} Part={Picks} /> : null;
}

export function Hud(room: PartsProps): JSX.Element | null {
  const { Hud } = room.view;
  if (!Hud) return null;
  return (
    <div class="hud">
      <Mounted {...room} Part={Hud} />
    </div>
  );
}

/** In place of the canvas. Behind the results it can be seen, but not used. */
export function GameScreen(room: PartsProps): JSX.Element | null {
  const { view, scene } = room;
  const element = useRef<HTMLElement>(null);
  const inPlay = scene.phase === "countdown" || scene.phase === "playing";
  // Start has gone with the focus. From here Tab goes into the game, and the arrows scroll it.
  useLayoutEffect(() => {
    if (inPlay && !isIdlePane() && !document.activeElement?.closest(".screen, dialog, input"))
      element.current?.focus();
  }, [inPlay]);
  if (!view.Screen || scene.phase === "waiting") return null;
  return (
    <section ref={element} class="screen" aria-label={view.game.name} tabIndex={-1} inert={!inPlay}>
      <Mounted {...room} Part={view.Screen} />
    </section>
  );
}
