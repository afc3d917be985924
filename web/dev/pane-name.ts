import { currentPath } from "../address.ts";

// All that the rest of the page knows of the side-by-side page.

/** Whose pane this is, such as "Player 2". A view's tests run in Node, which has no `env`. */
export const PANE: string | undefined =
  import.meta.env?.EDGECADE_DEVELOPMENT && window !== top && currentPath().startsWith("/dev/")
    ? window.name || undefined
    : undefined;

/** Whether the keys and the gamepad are another pane's. */
export function isIdlePane(): boolean {
  return PANE !== undefined && !document.hasFocus();
}
