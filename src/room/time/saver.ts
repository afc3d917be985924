import { RateLimiter } from "../../base/rate.ts";
import { save } from "../../match/checkpoint.ts";
import type { Match } from "../../match/match.ts";
import type { Phase } from "../../sim/define/types.ts";
import { CHECKPOINT_MS, EXTRA_CHECKPOINTS } from "../limits.ts";
import type { Members } from "../people/members.ts";
import type { Platform } from "../platform.ts";

/** Sooner after someone comes or goes, so that a restart finds them in their seat. */
const SOON_MS = 200;

/** Decides when a checkpoint is written. */
export class Saver {
  readonly #platform: Platform;
  readonly #members: Members;
  readonly #extra = new RateLimiter(EXTRA_CHECKPOINTS);
  #phase: Phase;
  #dueAt = 0;
  #owed = false;

  constructor(platform: Platform, members: Members, phase: Phase) {
    this.#platform = platform;
    this.#members = members;
    this.#phase = phase;
  }

  /** When a sleeping room should call `asleep` again, if it has something unsaved. */
  get owedAt(): number {
    return this.#owed ? this.#extra.nextAt : Infinity;
  }

  /** Notes a change that should not wait for the usual time. */
  owe(): void {
    this.#owed = true;
  }

  missesPhaseOf(match: Match): boolean {
    return match.phase !== this.#phase;
  }

  /** Call after a tick and before its frames. */
  ticked(match: Match, now: number): void {
    if (this.#owed && this.#dueAt > now + SOON_MS && this.#extra.take(now)) {
      this.#dueAt = now + SOON_MS;
    }
    if (this.missesPhaseOf(match) || now >= this.#dueAt) this.write(match);
  }

  asleep(match: Match, now: number): void {
    if (this.missesPhaseOf(match) || (this.#owed && this.#extra.take(now))) this.write(match);
  }

  /** A new phase is always confirmed: nobody is shown a result that a restart could undo. */
  write(match: Match, confirmed: boolean = this.missesPhaseOf(match)): void {
    this.#phase = match.phase;
    this.#dueAt = this.#platform.now() + CHECKPOINT_MS;
    this.#owed = false;
    this.#platform.save(save(match, this.#members.all), confirmed);
  }
}
