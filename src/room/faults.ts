// What to do when a game's hook throws. Once may be bad luck, so the match goes on. If it keeps
// happening, the match's state may be to blame, so it is replaced. After that, it is the game.

import { RateLimiter } from "../base/rate.ts";
import type { Match } from "../match/match.ts";
import { ERROR_LOGS, FAULT_MEMORY_MS, FAULTS_TO_BROKEN, FAULTS_TO_NEW_MATCH } from "./limits.ts";
import type { Refusal } from "./people/peer.ts";
import type { LogEntry, Remedy } from "./reports/log.ts";

export const BROKEN: Refusal = {
  why: "broken",
  reason: "The game keeps failing. The server's log says why.",
};

export class Faults {
  readonly #log: (entry: LogEntry) => void;
  readonly #commandLogs = new RateLimiter(ERROR_LOGS);
  #recent: number[] = [];

  constructor(log: (entry: LogEntry) => void) {
    this.#log = log;
  }

  /** Logs the error, and says what should be done about it. */
  judge(error: unknown, match: Match, now: number): Remedy {
    this.#recent = [...this.#recent.filter((at) => now - at < FAULT_MEMORY_MS), now];
    const remedy = remedyFor(this.#recent.length);
    if (remedy === "broken") this.#recent = [];
    this.#write(error, match, remedy);
    return remedy;
  }

  /** A command that throws is only logged. If it counted, any player could end anyone's match. */
  noteCommand(error: unknown, match: Match, now: number): void {
    if (this.#commandLogs.take(now)) this.#write(error, match, "refused");
  }

  #write(error: unknown, { ruleset, sim }: Match, outcome: Remedy | "refused"): void {
    this.#log({ event: "game-error", game: ruleset.game.id, tick: sim.tick, error, outcome });
  }
}

function remedyFor(faults: number): Remedy {
  if (faults >= FAULTS_TO_BROKEN) return "broken";
  return faults >= FAULTS_TO_NEW_MATCH ? "new-match" : "carried-on";
}
