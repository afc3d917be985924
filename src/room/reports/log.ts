// What a room logs. No entry has a place for a key, a name or a line of chat.

import type { Match } from "../../match/match.ts";
import type { Phase } from "../../sim/define/types.ts";
import type { Members } from "../people/members.ts";

const LOG_EVERY_MS = 10_000;

interface Counts {
  ticks: number;
  /** Of frames. */
  bytesOut: number;
  /** Of inputs and requests. */
  bytesIn: number;
  inputs: number;
  /** Those that came after the tick that they were meant for. */
  lateInputs: number;
}

export type LogEntry = { readonly game: string; readonly tick: number } & (
  | ({ event: "heartbeat"; phase: Phase; players: number; spectators: number } & Counts)
  | { event: "game-error"; error: unknown; outcome: Remedy | "refused" }
  | { event: "bad-profile"; error: string }
  | { event: "replay-failed"; error: unknown }
);

export type Remedy = "carried-on" | "new-match" | "broken";

/** Counts what a running room does, and sums it up now and then. */
export class Stats {
  counts: Counts = noCounts();
  #dueAt = Infinity;

  /** Call when the tick starts. */
  start(now: number): void {
    this.counts = noCounts();
    this.#dueAt = now + LOG_EVERY_MS;
  }

  /** Returns an entry if one is due. */
  take(match: Match, members: Members, now: number): LogEntry | undefined {
    if (now < this.#dueAt) return undefined;
    const here = members.all.filter((member) => member.droppedAt === null);
    const players = here.filter((member) => member.seat !== 0).length;
    const { counts } = this;
    this.start(now);
    return {
      event: "heartbeat",
      game: match.ruleset.game.id,
      tick: match.sim.tick,
      phase: match.phase,
      players,
      spectators: here.length - players,
      ...counts,
    };
  }
}

function noCounts(): Counts {
  return { ticks: 0, bytesOut: 0, bytesIn: 0, inputs: 0, lateInputs: 0 };
}
