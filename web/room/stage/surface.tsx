import "./input/controls.css";
import type { ComponentType, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameView } from "../../kit/view.ts";
import { recall, remember } from "../../storage.ts";
import type { Visit } from "../visit.ts";
import type { Devices } from "./input/devices.ts";
import { Help } from "./input/help.tsx";
import { TouchControls } from "./input/touch.tsx";
import { Stage } from "./stage.ts";
import { keepScreenOn } from "./wake-lock.ts";

/** The canvas, and all that is needed to play on it. */
export function Surface({ visit }: { visit: Visit }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage>();
  const [Debug, setDebug] = useState<ComponentType<{ visit: Visit; stage: Stage }>>();
  useEffect(() => {
    const gone = new AbortController();
    if (canvas.current) setStage(new Stage(canvas.current, visit, gone.signal));
    if (visit.debug) import("./debug.tsx").then((module) => setDebug(() => module.default));
    // Safari zooms on a pinch whatever touch-action says.
    addEventListener("gesturestart", (event) => event.preventDefault(), { signal: gone.signal });
    // A long press on a touch control is not a request for a menu.
    const keepMenuShut = (event: Event): void => {
      if (event.target instanceof Element && event.target.closest(".pad")) event.preventDefault();
    };
    addEventListener("contextmenu", keepMenuShut, { signal: gone.signal });
    return () => gone.abort();
  }, [visit]);
  const playing = visit.status.value.state === "playing";
  useEffect(() => {
    const paused = new AbortController();
    if (playing) keepScreenOn(paused.signal);
    return () => paused.abort();
  }, [playing]);

  const { view, scene } = visit.showing.value ?? {};
  const touch = stage?.devices.latest.value === "touch";
  const inPlay = scene?.seat && (scene.phase === "playing" || scene.phase === "countdown");
  return (
    <>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${view?.game.name ?? "The game"}, as it is played`}
      />
      {stage && view && !touch && <Help controls={view.controls} devices={stage.devices} />}
      {stage && view && inPlay && touch && (
        <TouchControls controls={view.controls} devices={stage.devices} />
      )}
      {stage && view && inPlay && (
        <FirstPlay key={view.game.id} view={view} devices={stage.devices} />
      )}
      {stage && Debug && <Debug visit={visit} stage={stage} />}
    </>
  );
}

/** The first time that this browser plays a game, shows its controls until one is used. */
function FirstPlay({ view, devices }: { view: GameView; devices: Devices }): JSX.Element | null {
  const name = `played.${view.game.id}`;
  const [known, setKnown] = useState(() => recall(name) !== undefined);
  useEffect(() => {
    devices.used.value = false;
    return devices.used.subscribe((used) => {
      if (!used) return;
      remember(name, "yes");
      setKnown(true);
    });
  }, [devices, name]);
  if (known) return null;
  return (
    <aside class="panel first-play" aria-label="How to play">
      <Help controls={view.controls} devices={devices} />
    </aside>
  );
}
