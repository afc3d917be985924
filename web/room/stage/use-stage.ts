import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ScreenStage } from "./screen-stage.ts";
import type { Source } from "./source.ts";
import { Stage } from "./stage.ts";

/** Runs the game, on that canvas if it has one, for as long as the calling component is shown. */
export function useStage(
  source: Source,
  canvas: RefObject<HTMLCanvasElement | null>,
): Stage | ScreenStage | undefined {
  const [stage, setStage] = useState<Stage | ScreenStage>();
  const onCanvas = !source.view.value?.Screen;
  useEffect(() => {
    const gone = new AbortController();
    if (!onCanvas) {
      setStage(new ScreenStage(source, gone.signal));
      return () => gone.abort();
    }
    if (canvas.current) setStage(new Stage(canvas.current, source, gone.signal));
    // Safari zooms on a pinch whatever touch-action says.
    addEventListener("gesturestart", (event) => event.preventDefault(), { signal: gone.signal });
    return () => gone.abort();
  }, [source, onCanvas]);
  return stage;
}
