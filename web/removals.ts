import { MAX_AVOIDED } from "../src/wire/api.ts";
import { recall, remember } from "./storage.ts";

/** The latest rooms whose host removed this player. Quick play must not send them back. */
export function removals(): string[] {
  return recall("removals")?.match(/\w+/g) ?? [];
}

export function noteRemoval(code: string): void {
  const others = removals().filter((other) => other !== code);
  remember("removals", [...others, code].slice(-MAX_AVOIDED).join(" "));
}
