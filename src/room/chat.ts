import { type ChatLine, KEPT_CHAT_LINES, MAX_CHAT_CHARACTERS } from "../wire/messages.ts";
import type { Member } from "./members.ts";
import { cleanText } from "./names.ts";

const MAX_CHAT_CODE_POINTS = 3 * MAX_CHAT_CHARACTERS;

/** Lets `burst` things through at once, and then one every `everyMs`. */
class Allowance {
  #clearAt = 0;

  constructor(
    readonly burst: number,
    readonly everyMs: number,
  ) {}

  take(now: number): boolean {
    const clearAt = Math.max(this.#clearAt, now) + this.everyMs;
    if (clearAt - now > this.burst * this.everyMs) return false;
    this.#clearAt = clearAt;
    return true;
  }
}

/** A room's latest lines, and how fast more may come. */
export class Chat {
  lines: readonly ChatLine[];
  readonly #speakers = new WeakMap<Member, Allowance>();
  /** Every line goes to everyone, so without this a crowd's chat would cost its size squared. */
  readonly #everyone = new Allowance(20, 200);

  constructor(saved: readonly ChatLine[] = []) {
    this.lines = saved;
  }

  /** Returns the new line, or why there is none. */
  add(member: Member, typed: string, now: number): ChatLine | string {
    const text = cleanText(typed, MAX_CHAT_CHARACTERS, MAX_CHAT_CODE_POINTS);
    if (!text) return "A message needs at least one visible character.";
    const own = this.#speakers.get(member) ?? new Allowance(5, 1000);
    this.#speakers.set(member, own);
    if (!own.take(now)) return "You are sending messages too fast. Wait a second.";
    if (!this.#everyone.take(now)) return "The chat is too busy. Try again in a moment.";
    const { player, name } = member;
    const line = { id: (this.lines.at(-1)?.id ?? 0) + 1, player, name, text };
    this.lines = [...this.lines.slice(1 - KEPT_CHAT_LINES), line];
    return line;
  }
}
