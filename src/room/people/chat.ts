import { cleanText } from "../../base/names.ts";
import { RateLimiter, RateLimiters } from "../../base/rate.ts";
import type { ChatLine } from "../../wire/messages.ts";
import { KEPT_CHAT_LINES, MAX_CHAT_CHARACTERS, OWN_CHAT, ROOM_CHAT } from "../limits.ts";
import type { Member } from "./members.ts";

const MAX_CHAT_CODE_POINTS = 3 * MAX_CHAT_CHARACTERS;

export function cleanLine(typed: string): string {
  return cleanText(typed, MAX_CHAT_CHARACTERS, MAX_CHAT_CODE_POINTS);
}

/** A room's latest lines, and how fast more may come. */
export class Chat {
  readonly #speakers = new RateLimiters<Member>(OWN_CHAT);
  readonly #everyone = new RateLimiter(ROOM_CHAT);

  /** `lines` is replaced by each change, never altered, so that a change is easy to notice. */
  constructor(public lines: readonly ChatLine[]) {}

  /** Returns the line to add, or why there is none. */
  draft(member: Member, typed: string, now: number): ChatLine | string {
    const text = cleanLine(typed);
    if (!text) return "A message needs at least one visible character.";
    if (!this.#speakers.take(member, now))
      return "You are sending messages too fast. Wait a second.";
    if (!this.#everyone.take(now)) return "The chat is too busy. Try again in a moment.";
    const { player, name } = member;
    return { id: (this.lines.at(-1)?.id ?? 0) + 1, player, name, text };
  }

  add(line: ChatLine): void {
    this.lines = [...this.lines.slice(1 - KEPT_CHAT_LINES), line];
  }
}
