import type { JSX } from "preact";
import type { Failure } from "./stage.ts";

/** Takes the middle of the screen while a view's own renderer will not start. */
export function DrawingFailed({ failure }: { failure: Failure }): JSX.Element {
  return (
    <section class="panel sheet standby" role="alert">
      <h2>The game cannot be drawn</h2>
      <p class="faint">{failure.reason}</p>
      <button type="button" class="primary" onClick={failure.retry}>
        Try again
      </button>
    </section>
  );
}
