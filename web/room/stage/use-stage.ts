import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Visit } from "../visit.ts";
import { Stage } from "./stage.ts";
import { keepScreenOn } from "./wake-lock.ts";

/** Runs the game on that canvas for as long as the calling component is shown. */
export function useStage(
  visit: Visit,
  canvas: RefObject<HTMLCanvasElement | null>,
): Stage | undefined {
  const [stage, setStage] = useState<Stage>();
  useEffect(() => {
    const gone = new AbortController();
    if (canvas.current) setStage(new Stage(canvas.current, visit, gone.signal));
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
  return stage;
}
