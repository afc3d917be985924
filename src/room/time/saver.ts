import { RateLimiter } from "../../base/rate.ts";
import type { Match } from "../../match/match.ts";
import type { Phase } from "../../sim/define/types.ts";
import { CHECKPOINT_MS, EXTRA_CHECKPOINTS } from "../limits.ts";
import type { Members } from "../people/members.ts";
import type { Platform } from "../platform.ts";
import { writeCheckpoint } from "../stored/checkpoint.ts";
import { type Group, writeGroup } from "../stored/group.ts";

/** A checkpoint follows this soon after someone comes or goes, so that a restart finds them seated. */
const SOON_MS = 200;

/** Decides when a room's rows are written, by comparing how things stand with what was last saved. */
export class Saver {
  readonly #platform: Platform;
  readonly #members: Members;
  readonly #extra = new RateLimiter(EXTRA_CHECKPOINTS);
  #saved: { readonly revision: number; readonly tick: number; readonly phase: Phase };
  #group: Group;
  #dueAt = 0;

  constructor(platform: Platform, members: Members, match: Match, group: Group) {
    this.#platform = platform;
    this.#members = members;
    this.#saved = { revision: members.revision, tick: match.sim.tick, phase: match.phase };
    this.#group = group;
  }

  /** Call after a tick and before its frames. */
  afterTick(match: Match, now: number): void {
    const changed = this.#saved.revision !== this.#members.revision;
    if (changed && this.#dueAt > now + SOON_MS && this.#extra.take(now))
      this.#dueAt = now + SOON_MS;
    if (match.phase !== this.#saved.phase || now >= this.#dueAt) this.write(match);
  }

  /** When `whileAsleep` will have something to save, and be allowed to. */
  owedAt(match: Match): number {
    const { revision, tick, phase } = this.#saved;
    if (phase !== match.phase) return 0;
    const current = revision === this.#members.revision && tick === match.sim.tick;
    return current ? Infinity : this.#extra.nextAt;
  }

  whileAsleep(match: Match, now: number): void {
    if (now < this.owedAt(match)) return;
    if (match.phase !== this.#saved.phase || this.#extra.take(now)) this.write(match);
  }

  /** A new phase is always confirmed, so that nobody is shown a result which a restart could undo. */
  write(match: Match, confirmed: boolean = match.phase !== this.#saved.phase): void {
    this.#saved = { revision: this.#members.revision, tick: match.sim.tick, phase: match.phase };
    this.#dueAt = this.#platform.now() + CHECKPOINT_MS;
    this.#platform.save(writeCheckpoint(match, this.#members.all), confirmed);
  }

  /** Writes the row if either list has been replaced. */
  saveGroup(chat: Group["chat"], barred: Group["barred"]): void {
    if (chat === this.#group.chat && barred === this.#group.barred) return;
    this.#group = { chat, barred };
    this.#platform.saveGroup(writeGroup(this.#group));
  }
}
