import { type Signal, signal } from "@preact/signals";
import { tidyPath } from "../src/wire/links.ts";

// The address bar is tidied too, since people copy the link from there.
const opened = tidyPath(location.pathname);
if (opened !== location.pathname)
  history.replaceState(null, "", opened + location.search + location.hash);

export const path: Signal<string> = signal(opened);

/** Why the player was sent back to the lobby, until they go anywhere else. */
export const farewell: Signal<string | undefined> = signal();

addEventListener("popstate", () => {
  farewell.value = undefined;
  path.value = location.pathname;
});

/** Keeps the query, so that ?debug and ?lag last from the lobby into a room. */
export function navigate(to: string): void {
  history.pushState(null, "", to + location.search);
  farewell.value = undefined;
  path.value = to;
}

export function enterRoom({ code }: { code: string }): void {
  navigate(`/r/${code}`);
}

/** Replaces the room in the history, so that Back does not walk into it again. */
export function returnToLobby(reason: string): void {
  history.replaceState(null, "", `/${location.search}`);
  farewell.value = reason;
  path.value = "/";
}
