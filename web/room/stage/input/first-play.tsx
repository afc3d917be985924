import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Devices } from "../../../input/index.ts";
import type { GameView } from "../../../kit/view.ts";
import { recall, remember } from "../../../storage.ts";
import { Help } from "./help.tsx";

/** The first time that this browser plays a game, shows its controls until one is used. */
export function FirstPlay({
  view,
  devices,
}: {
  view: GameView;
  devices: Devices;
}): JSX.Element | null {
  const name = `played.${view.game.id}`;
  useEffect(() => {
    return devices.subscribe(() => {
      if (devices.active) remember(name, "yes");
    });
  }, [devices, name]);
  if (recall(name)) return null;
  return (
    <aside class="panel first-play" aria-label="How to play">
      <Help devices={devices} />
    </aside>
  );
}
