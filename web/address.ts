// Where this page is. Its server may be under a sub-path, and a copy that `edgecade zip` made is on
// another site altogether.

// A view's tests run in Node, which has no `env`.
const portalServer: string | undefined = import.meta.env?.EDGECADE_SERVER;

/** Whether this is a copy that some other site serves, and that no deploy brings up to date. */
export const PORTAL: boolean = Boolean(portalServer);

/** What comes before this page's own paths. A portal has only the one file, so there they follow a "#". */
const PREFIX: string = PORTAL ? "#" : (import.meta.env?.BASE_URL ?? "/").slice(0, -1);

/** The Worker's address, with no slash at the end. Links that are sent to others start with it too. */
export const SERVER: string = portalServer || globalThis.location?.origin + PREFIX;

/** The address of one of this page's paths. It keeps the query, so that ?debug and ?lag last. */
export function hrefOf(path: string): string {
  return PORTAL ? location.search + PREFIX + path : PREFIX + path + location.search;
}

/** The path that the address bar names, such as "/r/CDFGHJ". */
export function currentPath(): string {
  const whole = PORTAL ? location.hash : location.pathname;
  // A link from before the site moved under its sub-path lacks the prefix, and still leads somewhere.
  return (`${whole}/`.startsWith(`${PREFIX}/`) ? whole.slice(PREFIX.length) : whole) || "/";
}

/** Says whether it worked: a sandboxed frame may refuse, and so does Safari when asked too often. */
export function writeHistory(href: string | undefined, state: unknown, add = false): boolean {
  try {
    // A frame's entries would go into the history of the page around it, and hold up its Back button.
    history[add && window === top ? "pushState" : "replaceState"](state, "", href);
    return true;
  } catch {
    return false;
  }
}
