import type { Result, Standing } from "../../match/result.ts";
import { LEADERS } from "../../replication/interest.ts";
import type { Sim } from "../../sim/state/sim.ts";
import { type ResultMessage, type StandingLine, toValues } from "../../wire/result.ts";
import { ownersId } from "./members.ts";
import type { Peer } from "./peer.ts";

/**
 * Tells each socket one result, once. With an area of interest a viewer gets the leaders, their own
 * seat and those that they hold, because all of it would cost a crowd its size squared.
 */
export class ResultSender {
  readonly #sim: Sim;
  readonly #told = new WeakSet<Peer>();
  /** Each standing as JSON, made once for all who are told of it. */
  readonly #lines = new Map<Standing, string>();

  constructor(
    sim: Sim,
    readonly result: Result,
  ) {
    this.#sim = sim;
  }

  tell(peer: Peer): void {
    if (this.#told.has(peer)) return;
    this.#told.add(peer);
    const sim = this.#sim;
    const { id, placedBy, globals, standings } = this.result;
    const theirs = standings.filter(
      ({ player }) => peer.member && player === ownersId(peer.member),
    );
    const own = theirs.find(({ seat }) => seat === peer.seatId) ?? theirs.at(0);
    const lines = standings
      .filter((standing, rank) => {
        if (!sim.ruleset.interest || rank < LEADERS || standing === own) return true;
        const row = sim.seat(standing.seat);
        return row && peer.stream?.holds(row);
      })
      .map((standing) => this.#line(standing));
    const head: Omit<ResultMessage, "standings"> = {
      type: "result",
      id,
      placedBy,
      globals: toValues(sim.ruleset.globals, globals),
      count: standings.length,
      own: own?.seat ?? 0,
    };
    peer.socket.send(`${JSON.stringify(head).slice(0, -1)},"standings":[${lines}]}`);
  }

  #line(standing: Standing): string {
    const known = this.#lines.get(standing);
    if (known) return known;
    const { ruleset } = this.#sim;
    const { seat, place, cells, avatar } = standing;
    const values = toValues(ruleset.seat, cells);
    const line: StandingLine = avatar
      ? [seat, place, values, [avatar.id, toValues(ruleset.avatar, avatar.cells)]]
      : [seat, place, values];
    const text = JSON.stringify(line);
    this.#lines.set(standing, text);
    return text;
  }
}
