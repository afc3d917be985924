import { MAX_AVOIDED } from "../src/wire/api.ts";
import { recallList, remember } from "./storage.ts";

/** The latest rooms whose host removed this player. Quick play must not send them back. */
export function removals(): string[] {
  return recallList("removals");
}

export function noteRemoval(code: string): void {
  const others = removals().filter((other) => other !== code);
  remember("removals", [...others, code].slice(-MAX_AVOIDED).join(" "));
}
