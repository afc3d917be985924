import { hashText } from "./hash.ts";

export const MAX_NAME_CODE_POINTS = 64;
const MAX_NAME_CHARACTERS = 20;
/** Leaves room for the number that a taken name is given. */
const NAME_CODE_POINTS = MAX_NAME_CODE_POINTS - 5;

/** Where a socket comes from, as far as the platform knows. */
export interface Geography {
  readonly city?: string | undefined;
  readonly country?: string | undefined;
}

// Controls, lone surrogates, and the marks that would reorder the text around a name.
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;
// These draw nothing and join nothing, so all they can do is pass one name off as another.
const BLANKS = /[\u00ad\u115f\u1160\u200b\u2060-\u2064\u206a-\u206f\u3164\uffa0\ufff9-\ufffb]/gu;
// No script stacks more, and a tower of them would be drawn over other people's lines.
const PILED_MARKS = /(\p{M}{5})\p{M}+/gu;
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Z}\p{M}\u2800]*$/u;

/** Tidies what someone typed, shortening it between characters. Empty if nothing visible is left. */
export function cleanText(typed: string, maxCharacters: number, maxCodePoints: number): string {
  const tidy = typed
    .replace(/\s+/gu, " ")
    .replace(UNSAFE, "")
    .replace(BLANKS, "")
    .replace(/ +/g, " ")
    .normalize("NFC")
    .replace(PILED_MARKS, "$1")
    .trim();
  let kept = "";
  let characters = 0;
  let codePoints = 0;
  for (const { segment } of new Intl.Segmenter().segment(tidy)) {
    codePoints += [...segment].length;
    if (++characters > maxCharacters || codePoints > maxCodePoints) break;
    kept += segment;
  }
  return INVISIBLE.test(kept) ? "" : kept.trim();
}

export function cleanName(typed: string): string {
  return cleanText(typed, MAX_NAME_CHARACTERS, NAME_CODE_POINTS);
}

const MOODS = "Bold Brisk Calm Eager Jolly Keen Lucky Merry Nimble Quick Sly Sunny".split(" ");
const ANIMALS = "Badger Crane Fox Gecko Heron Ibex Lynx Marten Newt Otter Puffin Wren".split(" ");

/** A city and its flag or, where that is unknown, a name that follows from the player's id. */
export function defaultName({ city, country }: Geography, player: string): string {
  const hash = hashText(player);
  const generated = `${MOODS[hash % MOODS.length]} ${ANIMALS[(hash >> 8) % ANIMALS.length]}`;
  return cleanName(`${flagOf(country)} ${cleanName(city ?? "") || generated}`);
}

const REGIONAL_INDICATOR_A = 0x1f1e6;

function flagOf(country = ""): string {
  // XX is the platform's word for unknown, and T1, for Tor, is not two letters.
  if (!/^[A-Z]{2}$/.test(country) || country === "XX") return "";
  return String.fromCodePoint(
    ...[...country].map((c) => REGIONAL_INDICATOR_A + c.charCodeAt(0) - 65),
  );
}

/** The names in use in a room, no two of them alike. */
export class Names {
  readonly #taken = new Set<string>();
  /** By wanted name, a number up to which all are taken: a whole crowd may come from one city. */
  readonly #counted = new Map<string, number>();

  /** Returns the name, with a number if it needs one. */
  take(wanted: string): string {
    let name = wanted;
    let number = this.#counted.get(wanted) ?? 1;
    while (this.#taken.has(name)) name = `${wanted} ${++number}`;
    this.#counted.set(wanted, number);
    this.#taken.add(name);
    return name;
  }

  release(name: string): void {
    this.#taken.delete(name);
    this.#counted.clear();
  }
}
