// Reads links as they arrive. A chat app cannot tell where one ends, so it may take in the full stop,
// the bracket or, in a script without spaces, the rest of the sentence.

import { normalCode } from "../base/room-code.ts";
import { PLAYER_ID } from "./buddies.ts";

/** Undoes percent-escapes and a phone's full-width letters, and drops marks that cannot be seen. */
export function plainText(text: string): string {
  // Unlike decodeURIComponent, this does not throw on an escape that was cut short.
  const decode = (escapes: string): string => new URLSearchParams(`=${escapes}`).get("") ?? "";
  return text
    .replace(/(%[\da-f]{2})+/gi, decode)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "");
}

/** The code of the first room link in that path, address or message. */
export function linkedCode(text: string): string | undefined {
  const links = [...plainText(text).matchAll(/\/r\/([a-z\d]+)/gi)];
  return links.map(([, code]) => normalCode(code)).find(Boolean);
}

/** The path that was meant: a room's, a player's, a replay's or the lobby's. Any other is returned as it is. */
export function tidyPath(path: string): string {
  const text = plainText(path).toLowerCase();
  const [, page, id = ""] = /^\/([rbw])\/([a-z\d]+)/.exec(text) ?? [];
  if (page === "r" && normalCode(id)) return `/r/${normalCode(id)}`;
  if (page === "w" || (page === "b" && PLAYER_ID.test(id))) return `/${page}/${id}`;
  return /[a-z\d]/.test(text) ? path : "/";
}
