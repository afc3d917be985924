import { CODE_LENGTH, normalCode } from "../../../src/base/room-code.ts";
import { linkedCode, plainText } from "../../../src/wire/links.ts";
import { Refusal } from "../../asking/ask.ts";
import { server } from "../../server.ts";

/** Each is a request, and counts against the codes that one address may try. */
const MAX_LOOKUPS = 3;

/** The room that a link, a code or a whole message leads to. Rejects with the reason if none does. */
export async function findRoom(pasted: string): Promise<{ code: string }> {
  const refusals: unknown[] = [];
  for (const code of possibleCodes(pasted).slice(0, MAX_LOOKUPS)) {
    try {
      // Looked up before leaving the lobby, so that a mistyped code can be corrected here.
      await server.room(code);
      return { code };
    } catch (refusal) {
      if (Object(refusal).code !== "unknown-room") throw refusal;
      refusals.push(refusal);
    }
  }
  throw refusals[0] ?? new Refusal("That is not a room's link or its six-character code.");
}

/** The likeliest first. Ordinary words can be spelt like codes: "hmmmmm", "rhythm", "why try". */
export function possibleCodes(pasted: string): string[] {
  const linked = linkedCode(pasted);
  if (linked) return [linked];
  const words = plainText(pasted).match(/[a-z\d]+/gi) ?? [];
  const found = words.flatMap((_, first) => {
    let [typed, next] = ["", first];
    while (typed.length < CODE_LENGTH && next < words.length) typed += words[next++];
    const code = normalCode(typed);
    return code ? { code, score: likeness(typed, next - first, words[first - 1] ?? "") } : [];
  });
  return [...new Set(found.sort((a, b) => b.score - a.score).map(({ code }) => code))];
}

/** How much that looks like six random characters which someone has copied, and not like speech. */
function likeness(typed: string, pieces: number, wordBefore: string): number {
  const signs: [seen: boolean, weight: number][] = [
    [/\d/.test(typed) && /\D/.test(typed), 3],
    [/^(code|room)$/i.test(wordBefore), 2],
    [pieces === 1, 1],
    [/[A-Z]/.test(typed), 1],
    [/[a-z]/.test(typed), -1],
    [/(.)\1\1/i.test(typed), -4],
  ];
  return signs.reduce((sum, [seen, weight]) => sum + (seen ? weight : 0), 0);
}
