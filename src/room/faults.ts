// What a room does when a game's hook throws. Once may be bad luck, so the match goes on. If it
// keeps on, the match may be to blame, and is replaced. After that it is the game.

import { RateLimiter } from "../base/rate.ts";
import { restore, save } from "../match/checkpoint.ts";
import {
  ERROR_LOGS,
  FAULT_MEMORY_MS,
  FAULTS_TO_BROKEN,
  FAULTS_TO_NEW_MATCH,
  HALT_MS,
} from "./limits.ts";
import type { Remedy } from "./reports/log.ts";
import type { Room } from "./room.ts";

const BROKEN = "The game keeps failing. The server's log says why.";

export class Faults {
  readonly #room: Room;
  readonly #refusalLogs = new RateLimiter(ERROR_LOGS);
  #recent: number[] = [];

  constructor(room: Room) {
    this.#room = room;
  }

  /** Runs something that may call the game's hooks. */
  guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#recover(error);
    }
  }

  /** For a command that threw. It counts for nothing, or any player could end anyone's match. */
  noteRefused(error: unknown): void {
    if (this.#refusalLogs.take(this.#room.platform.now())) this.#log(error, "refused");
  }

  #recover(error: unknown): void {
    const room = this.#room;
    const now = room.platform.now();
    this.#recent = [...this.#recent.filter((at) => now - at < FAULT_MEMORY_MS), now];
    const remedy = remedyFor(this.#recent.length);
    this.#log(error, remedy);
    if (remedy === "broken") {
      this.#recent = [];
      room.halt({ why: "broken", reason: BROKEN, until: now + HALT_MS });
      return;
    }
    this.guard(() => {
      const { match, members } = room;
      // A copy, because a tick that stopped halfway has left the shadows in no known state.
      if (remedy === "carried-on")
        room.adopt(restore(match.ruleset, save(match, members.all)).match);
      else room.renew(match.ruleset);
    });
  }

  #log(error: unknown, outcome: Remedy | "refused"): void {
    const { ruleset, sim } = this.#room.match;
    const game = ruleset.game.id;
    this.#room.platform.log({ event: "game-error", game, tick: sim.tick, error, outcome });
  }
}

function remedyFor(faults: number): Remedy {
  if (faults >= FAULTS_TO_BROKEN) return "broken";
  return faults >= FAULTS_TO_NEW_MATCH ? "new-match" : "carried-on";
}
