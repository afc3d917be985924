import { fieldsOf, type Match } from "../../match/match.ts";
import type { Flow } from "../../match/phases.ts";
import type { Row } from "../../sim/state/row.ts";
import { longHidden, type Member, type Members } from "./members.ts";

/** Keeps a match's seats in line with a room's members. */
export class Seating {
  readonly #match: Match;
  readonly #flow: Flow;
  readonly #members: Members;

  constructor(match: Match, flow: Flow, members: Members) {
    this.#match = match;
    this.#flow = flow;
    this.#members = members;
  }

  /** The seats that humans hold, whether or not they are here. */
  get humans(): Row[] {
    return this.#members.all.flatMap((member) => this.seatOf(member) ?? []);
  }

  seatOf({ seat }: Member): Row | undefined {
    return seat === 0 ? undefined : this.#match.sim.get(seat);
  }

  /** Seats whoever is waiting for one, first come first served, and fits the bots around them. */
  settle(now: number): void {
    const { host, all } = this.#members;
    const seated = this.humans.length;
    const newcomers: Member[] = [];
    for (const member of all) {
      const wants =
        member.seat === 0 &&
        !member.watching &&
        member.droppedAt === null &&
        !longHidden(member, now);
      if (wants && this.#flow.admits(seated + newcomers.length)) newcomers.push(member);
    }
    // Bots get up first, so that a game which balances teams sees the gap.
    this.#flow.fitBots(seated + newcomers.length);
    const { sim, ruleset } = this.#match;
    for (const member of newcomers) {
      // Bots stay for the results, where they may be all that fills a room.
      if (sim.seats.length < ruleset.seats) member.seat = this.#match.seat(member.name).id;
    }
    for (const member of all) {
      const seat = this.seatOf(member);
      if (!seat) continue;
      const fields = fieldsOf(seat);
      fields.host = member === host;
      if (fields.name !== member.name) fields.name = member.name;
    }
  }

  setAway(member: Member, away: boolean): void {
    const seat = this.seatOf(member);
    if (seat) fieldsOf(seat).away = away;
  }

  release(member: Member): void {
    const seat = this.seatOf(member);
    member.seat = 0;
    if (seat) this.#match.unseat(seat);
  }
}
