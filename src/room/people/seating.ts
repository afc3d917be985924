import type { Match } from "../../match/match.ts";
import type { Phase } from "../../sim/define/types.ts";
import { seatFields } from "../../sim/state/sim.ts";
import { AWAY_MS, HOLD_MS } from "../limits.ts";
import type { RoomOptions } from "../options.ts";
import { type Member, type Members, ownersId } from "./members.ts";

/** All that decides who sits where. */
interface Basis {
  readonly revision: number;
  readonly host: Member | undefined;
  readonly phase: Phase;
}

/** Keeps a match in line with its room's members and options, by applying actions to it. */
export class Seating {
  /** Rises when the match is replaced or the options change. */
  revision = 0;
  /** How many people are looking on only because they have yet to be given a seat. */
  queued: number;
  readonly #members: Members;
  /** What the seats were last worked out from. */
  #basis: Basis;

  constructor(
    members: Members,
    public match: Match,
    public options: RoomOptions,
  ) {
    this.#members = members;
    this.choose(options);
    this.queued = members.all.filter(isQueued).length;
    // The role may have passed on while the room was put away, so this goes by who last had it.
    const host = members.all.find(({ seat }) => {
      const row = match.sim.seat(seat);
      return row && seatFields(row).host;
    });
    this.#basis = { ...this.#present, host };
  }

  /** Whether `settle` may have something to do. */
  get unsettled(): boolean {
    const [then, now] = [this.#basis, this.#present];
    return then.revision !== now.revision || then.host !== now.host || then.phase !== now.phase;
  }

  adopt(match: Match): void {
    this.match = match;
    this.choose(this.options);
  }

  choose(options: RoomOptions): void {
    this.options = options;
    const { public: listed, bots, skill } = options;
    this.match.apply({ type: "choose", public: listed, bots, skill });
    this.revision++;
  }

  /** Seats whoever is waiting, first come first served, and fits the bots around them. */
  settle(now: number): void {
    const { match } = this;
    const { host, all } = this.#members;
    let humans = all.filter(({ seat }) => match.sim.seat(seat)).length;
    const newcomers: Member[] = [];
    for (const member of all) {
      if (
        wantsSeat(member) &&
        now < this.#members.hiddenUntil(member) &&
        match.seating.admits(humans)
      ) {
        newcomers.push(member);
        humans++;
      }
    }
    // Bots get up first, so that a game which balances teams sees the gap.
    const count = match.seating.botsWanted(humans);
    if (count !== undefined) match.apply({ type: "bots", count });
    for (const member of newcomers) {
      const { seat } = match.apply({
        type: "sit",
        name: member.name,
        player: ownersId(member),
        profile: member.account?.profile,
      });
      if (seat) this.#members.update(member, { seat });
    }
    for (const member of all) this.#label(member, member === host);
    this.queued = all.filter(isQueued).length;
    this.#basis = this.#present;
  }

  setAway({ seat }: Member, away: boolean): void {
    const row = this.match.sim.seat(seat);
    if (row && seatFields(row).away !== away) this.match.apply({ type: "away", seat, away });
  }

  /** They stay in the room, without a seat. */
  unseat(member: Member, lapsed = false): void {
    const { seat } = member;
    this.#members.update(member, { seat: 0 });
    if (seat !== 0) this.match.apply({ type: "leave", seat, lapsed });
  }

  remove(member: Member, lapsed = false): void {
    this.#members.remove(member);
    this.unseat(member, lapsed);
  }

  /** Removes those whose places have been held for long enough. */
  expire(): void {
    this.#takeUpHold();
    for (const member of this.#members.expired()) this.remove(member, true);
  }

  /** When the mere passing of time will next make someone away, free a seat or pass on the host's role. */
  nextChangeAt(now: number): number {
    const members = this.#members;
    this.#takeUpHold();
    const times = members.all.map((member) => {
      const seat = this.match.sim.seat(member.seat);
      if (!seat || member.droppedAt === null) return Infinity;
      return Math.min(
        seatFields(seat).away ? Infinity : member.droppedAt + AWAY_MS,
        members.heldUntil(member),
      );
    });
    return Math.ceil(Math.min(now + (members.heir?.inMs ?? Infinity), ...times));
  }

  /** Between matches, a public room cannot keep strangers waiting on someone who has gone. */
  #takeUpHold(): void {
    const { ruleset, phase } = this.match;
    const { holdMs = HOLD_MS } = ruleset.room;
    const between = this.options.public && (phase === "waiting" || phase === "results");
    this.#members.seatHoldMs = between ? Math.min(holdMs, HOLD_MS) : holdMs;
  }

  get #present(): Basis {
    const { revision, host } = this.#members;
    return { revision: revision + this.revision, host, phase: this.match.phase };
  }

  #label({ seat, name }: Member, host: boolean): void {
    const row = this.match.sim.seat(seat);
    if (!row) return;
    if (seatFields(row).host !== host) this.match.apply({ type: "host", seat, host });
    if (seatFields(row).name !== name) this.match.apply({ type: "rename", seat, name });
  }
}

function isQueued({ seat, watching, droppedAt, hiddenAt }: Member): boolean {
  return seat === 0 && !watching && droppedAt === null && hiddenAt === null;
}

function wantsSeat({ seat, watching, droppedAt }: Member): boolean {
  return seat === 0 && !watching && droppedAt === null;
}
