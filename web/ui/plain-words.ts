import type { GameSummary } from "../../src/wire/api.ts";

/** A key in a game's config: the first word of an error, or any with a dot or a capital inside it. */
const PATH = /^[a-z][\w-]*(?:\.[\w-]+)*|\b[a-z][\w-]*(?:\.[a-z][\w-]+)+|\b[a-z]+[A-Z]\w+/g;

/**
 * The server words a refused setting for an owner or a program, by its path in the game's config.
 * A player knows it by the label on its field.
 */
export function inPlainWords(problem: string, { settings }: GameSummary): string {
  if (!/^(settings\.|bots )/.test(problem)) return problem;
  const plain = problem.replace(/^settings\./, "").replace(PATH, (path) => {
    // A rule about several values may name one by its last key alone.
    const setting =
      settings.find((it) => it.path === path) ??
      settings.find((it) => it.path.endsWith(`.${path}`));
    return setting ? `“${setting.label}”` : spelledOut(path);
  });
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}

/** For a value that has no field: "match.minPlayers" is "the match's minimum players". */
function spelledOut(path: string): string {
  const [key, owner] = path.split(".").reverse();
  const words = owner ? `the ${owner}'s ${key}` : key;
  return words
    .replace(/(Px|Ms|Ticks|Seconds|Degrees|Percent)(Per[A-Z]\w*)?$/, "")
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/\b(min|max)\b/, "$1imum");
}
