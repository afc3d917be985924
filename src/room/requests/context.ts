import type { Match } from "../../match/match.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import type { Faults } from "../faults.ts";
import type { RoomOptions } from "../options.ts";
import type { BarredPlayers } from "../people/barred.ts";
import type { Chat } from "../people/chat.ts";
import type { Members } from "../people/members.ts";
import type { Refusal } from "../people/peer.ts";
import type { Peers } from "../people/peers.ts";
import type { Seating } from "../people/seating.ts";
import type { Platform } from "../platform.ts";
import type { Reporter } from "../reports/listing.ts";
import type { Stats } from "../reports/log.ts";
import type { Ledger } from "./ledger.ts";
import type { Rations } from "./rations.ts";

/** What a request may use of its room. Saving, showing and waking follow by themselves. */
export interface RoomContext {
  readonly platform: Pick<Platform, "build" | "now" | "ruleset">;
  readonly options: RoomOptions;
  readonly match: Match;
  readonly members: Members;
  readonly peers: Peers;
  readonly seating: Seating;
  readonly chat: Chat;
  readonly barred: BarredPlayers;
  readonly ledger: Ledger;
  readonly rations: Rations;
  readonly faults: Faults;
  readonly stats: Stats;
  readonly reporter: Reporter | undefined;
  /** Why nobody is let in, while that is so. */
  readonly halted: Refusal | undefined;
  /** The present tick, with a fraction. */
  readonly nowTick: number;
  /** Notes that a player did something, which starts the tick or keeps it going. */
  noteActivity(agoMs?: number): void;
  /** Brings the seats up to date without waiting for a tick. */
  settle(): void;
  /** Looks for dead sockets without waiting for a tick. */
  callRoll(): void;
  /** Takes up new options. With a ruleset, everyone moves to a fresh match under it. */
  change(options: RoomOptions, ruleset?: Ruleset): void;
}
