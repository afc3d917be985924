import { hashText } from "../sim/hash.ts";
import { MAX_NAME_CODE_POINTS } from "../sim/ruleset.ts";

const MAX_NAME_CHARACTERS = 20;
/** Leaves room for the number that a taken name is given. */
const NAME_CODE_POINTS = MAX_NAME_CODE_POINTS - 5;

/** Where a socket comes from, as far as the platform knows. */
export interface Place {
  readonly city?: string | undefined;
  readonly country?: string | undefined;
}

// Controls, lone surrogates, and the marks that would reorder the text around a name.
const UNSAFE = /[\p{Cc}\p{Cs}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;
const INVISIBLE = /^[\p{Default_Ignorable_Code_Point}\p{Z}\p{M}\u2800]*$/u;

/** Tidies what someone typed, shortening it between characters. Empty if nothing visible is left. */
export function cleanText(typed: string, maxCharacters: number, maxCodePoints: number): string {
  const tidy = typed.replace(/\s+/gu, " ").replace(UNSAFE, "").normalize("NFC").trim();
  let kept = "";
  let characters = 0;
  for (const { segment } of new Intl.Segmenter().segment(tidy)) {
    if (++characters > maxCharacters || [...kept, ...segment].length > maxCodePoints) break;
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
export function defaultName({ city, country }: Place, player: string): string {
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

export function numbered(name: string, taken: ReadonlySet<string>): string {
  let candidate = name;
  for (let number = 2; taken.has(candidate); number++) candidate = `${name} ${number}`;
  return candidate;
}
