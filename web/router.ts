import { type Signal, signal } from "@preact/signals";
import { tidyPath } from "../src/wire/links.ts";
import { currentPath, hrefOf, PORTAL, writeHistory } from "./address.ts";

// The address bar is tidied too, since people copy the link from there.
const opened = tidyPath(currentPath());
writeHistory(hrefOf(opened) + (PORTAL ? "" : location.hash), history.state);

/** Within the site: it starts with "/" wherever the site is served from. */
export const path: Signal<string> = signal(opened);

/** Why the player was sent back to the lobby, until they go anywhere else. */
export const farewell: Signal<string | undefined> = signal();

addEventListener("popstate", () => {
  farewell.value = undefined;
  path.value = currentPath();
});

export function navigate(to: string): void {
  writeHistory(hrefOf(to), null, true);
  farewell.value = undefined;
  path.value = to;
}

export function enterRoom({ code }: { code: string }): void {
  navigate(`/r/${code}`);
}

/** Replaces the room in the history, so that Back does not walk into it again. */
export function returnToLobby(reason: string): void {
  writeHistory(hrefOf("/"), null);
  farewell.value = reason;
  path.value = "/";
}
