import type { JSX } from "preact";
import { needsReload } from "./code.ts";
import type { Loading } from "./hooks.ts";

/** Why something has not loaded, if it has not. It is being tried again, and this hurries that. */
export function LoadProblem({
  refusal,
  reload,
}: Pick<Loading<unknown>, "refusal" | "reload">): JSX.Element | null {
  if (!refusal) return null;
  const stuck = needsReload(refusal);
  return (
    <p class="problem" role="alert">
      <span>{refusal.code === "unloadable" ? "This could not be loaded." : refusal.message}</span>
      <button type="button" onClick={stuck ? () => location.reload() : reload}>
        {stuck ? "Reload" : "Try again"}
      </button>
    </p>
  );
}
