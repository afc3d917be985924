// All that the rest of the page knows of the side-by-side page. In a deployed build the flag is
// false, and the bundler drops whatever depends on it.

/** Whether `npm start` made this page. A view's tests run in Node, which has no `env`. */
export const DEVELOPMENT: boolean = import.meta.env?.EDGECADE_DEVELOPMENT === true;

/** Whose pane of the side-by-side page this is, such as "Player 2". */
export const PANE: string | undefined =
  (DEVELOPMENT && location.pathname.startsWith("/dev/") && window !== top && window.name) ||
  undefined;

/** Whether the keys and the gamepad are another pane's. */
export function isIdlePane(): boolean {
  return PANE !== undefined && !document.hasFocus();
}
