import { type Signal, signal } from "@preact/signals";

export const path: Signal<string> = signal(location.pathname);

addEventListener("popstate", () => {
  path.value = location.pathname;
});

/** Keeps the query, so that ?debug and ?lag last from the lobby into a room. */
export function navigate(to: string): void {
  history.pushState(null, "", to + location.search);
  path.value = to;
}
