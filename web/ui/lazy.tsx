import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";

/** A component whose code is fetched when it is first shown. A `quiet` one shows nothing until then. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  { quiet = false } = {},
): (props: Props) => JSX.Element | null {
  const state = signal<{ Loaded: ComponentType<Props> } | "failed" | undefined>();
  let asked = false;
  const fetchCode = async (): Promise<void> => {
    asked = true;
    state.value = await load().then(
      (Loaded) => ({ Loaded }),
      () => "failed" as const,
    );
  };
  return (props) => {
    if (!asked) void fetchCode();
    const { value } = state;
    if (quiet && typeof value !== "object") return null;
    if (value === undefined) return <p class="faint loading">Loading…</p>;
    if (value !== "failed") return <value.Loaded {...props} />;
    // Only a reload helps: browsers remember a failed import, and a deploy may have renamed it.
    return (
      <p class="problem" role="alert">
        This could not be loaded.
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </p>
    );
  };
}
