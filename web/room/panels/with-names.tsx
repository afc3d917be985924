import type { ComponentChildren } from "preact";
import type { Scene } from "../../../src/client/scene/scene.ts";

/** A game's sentence with the players' names set apart, so that "Rose wins" is not about a flower. */
export function withNames(sentence: string, { result, seats }: Scene): ComponentChildren {
  const names = (result?.standings.map(({ seat }) => seat) ?? seats)
    .map(({ name }) => name)
    .filter((name) => name && sentence.includes(name))
    // "Ann 2" before "Ann".
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  if (names.length === 0) return sentence;
  // Split leaves what it captures in the list: the character before a name, and then the name.
  return sentence
    .split(new RegExp(`(^|\\P{L})(${names.join("|")})(?!\\p{L})`, "u"))
    .map((part, i) => (i % 3 === 2 ? <bdi key={i}>{part}</bdi> : part || null));
}
