import { RateLimiter } from "../../base/rate.ts";
import type { Phase } from "../../sim/define/types.ts";
import type { RoomContext } from "../context.ts";
import { CHECKPOINT_MS, EXTRA_CHECKPOINTS } from "../limits.ts";
import type { RoomOptions } from "../options.ts";
import type { Platform } from "../platform.ts";
import { writeCheckpoint } from "../stored/checkpoint.ts";
import { type Group, writeGroup } from "../stored/group.ts";

/** A checkpoint follows this soon after someone comes or goes, so that a restart finds them seated. */
const SOON_MS = 200;

type Source = Pick<
  RoomContext,
  | "match"
  | "options"
  | "members"
  | "peers"
  | "ledger"
  | "chat"
  | "barred"
  | "clock"
  | "handover"
  | "recording"
>;

/** Enough of how a room stood at some moment to tell whether it has changed since. */
interface Mark extends Group {
  readonly members: number;
  readonly ledger: number;
  readonly match: number;
  readonly handover: number | undefined;
  readonly recording: number | undefined;
  readonly stopped: boolean | undefined;
  readonly phase: Phase;
  readonly matchId: string;
  readonly options: RoomOptions;
}

/**
 * Decides when a room is saved, by comparing how it stands with how it stood. Its rows are only
 * ever written together, so that they agree on which requests have happened.
 */
export class Saver {
  readonly #platform: Platform;
  readonly #room: Source;
  readonly #extra = new RateLimiter(EXTRA_CHECKPOINTS);
  /** As of the latest write, and of the latest that is known to be durable. */
  #written: Mark;
  #durable: Mark;
  #dueAt = 0;

  constructor(platform: Platform, room: Source) {
    this.#platform = platform;
    this.#room = room;
    this.#written = this.#durable = markOf(room);
  }

  /** Call after a tick and before its frames. */
  afterTick(now: number): void {
    const changed = this.#written.members !== this.#room.members.revision;
    if (changed && this.#dueAt > now + SOON_MS && this.#extra.take(now))
      this.#dueAt = now + SOON_MS;
    if (this.urgent || now >= this.#dueAt) this.write();
  }

  /** Has a checkpoint written soon, even if nothing here has changed. */
  owe(): void {
    this.#written = { ...this.#written, ledger: -1 };
  }

  /** When `whileAsleep` will have something to save, and be allowed to. */
  get owedAt(): number {
    if (this.urgent) return 0;
    const [then, now] = [this.#written, markOf(this.#room)];
    const changed = (Object.keys(now) as (keyof Mark)[]).some((part) => now[part] !== then[part]);
    return changed ? this.#extra.nextAt : Infinity;
  }

  whileAsleep(now: number): void {
    if (now >= this.owedAt && (this.urgent || this.#extra.take(now))) this.write();
  }

  /** What is urgent is confirmed, so that nobody is shown a result or a move that a restart could undo. */
  write(confirmed: boolean = this.urgent): void {
    const { match, members, peers, ledger, clock, handover, recording } = this.#room;
    const extras = { clock: clock?.save(), recording: recording?.save(), tally: handover?.save() };
    const [durable, mark] = [this.#durable, markOf(this.#room)];
    this.#written = mark;
    this.#dueAt = this.#platform.now() + CHECKPOINT_MS;
    const sameGroup = mark.chat === durable.chat && mark.barred === durable.barred;
    const staged = this.#platform.deliveries.stage();
    const rows = {
      checkpoint: writeCheckpoint(match, members.all, ledger.prune(members.all), extras),
      group: sameGroup ? undefined : writeGroup(mark),
      options: mark.options === durable.options ? undefined : mark.options,
      deliveries: staged?.row,
    };
    const waiting = [...peers.all]
      .filter((peer) => peer.done > peer.saved)
      .map((peer) => [peer, peer.done] as const);
    this.#platform.save(rows, confirmed, () => {
      this.#durable = mark;
      for (const [peer, n] of waiting) peer.tellSaved(n);
      staged?.durable();
    });
  }

  /** Whether there is a new phase or, in a game of turns, a new move. */
  get urgent(): boolean {
    const { phase, id, revision, ruleset } = this.#room.match;
    const written = this.#written;
    // Between two ticks a match can finish and another start, which may leave the same phase.
    if (phase !== written.phase || id !== written.matchId) return true;
    return ruleset.turns && revision !== written.match;
  }
}

function markOf(room: Source): Mark {
  const { match, options, members, ledger, chat, barred, clock, handover, recording } = room;
  return {
    members: members.revision,
    ledger: ledger.revision,
    match: match.revision,
    handover: handover?.revision,
    recording: recording?.revision,
    stopped: clock?.stopped,
    phase: match.phase,
    matchId: match.id,
    options,
    chat: chat.lines,
    barred: barred.players,
  };
}
