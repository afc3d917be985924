import { readGiven } from "../sim/define/given.ts";
import type { Plain } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import { type Bots, botName } from "./bots.ts";
import { Departed, type SavedDeparted } from "./departed.ts";

/** Whether a match is past its first countdown. That between two rounds is part of the match. */
export function hasBegun({ lifecycle: { $phase, $rounds = 0 } }: Sim): boolean {
  return $phase === "playing" || $phase === "results" || ($phase === "countdown" && $rounds > 0);
}

/** Sits players down and gets them up, calling the game's `join` and `leave`. */
export class Seats {
  readonly departed: Departed;
  /** Who holds each human's seat. A result may still ask just after one is given up. */
  readonly #players = new WeakMap<Row, string>();
  readonly #sim: Sim;
  readonly #bots: Bots;
  /** In the order that they sat down. Found on first use, since a checkpoint may have seated them. */
  #knownBots: Row[] | undefined;

  constructor(sim: Sim, bots: Bots) {
    this.#sim = sim;
    this.#bots = bots;
    this.departed = new Departed(sim.ruleset);
  }

  /** Whether or not they are away. */
  get humans(): Row[] {
    return this.#sim.seats.filter((seat) => !seatFields(seat).bot);
  }

  /** Null for a bot. */
  playerOf(seat: Row): string | null {
    return this.#players.get(seat) ?? this.departed.players.get(seat) ?? null;
  }

  /** With no player it seats a bot. Whoever has already sat in this match has their score back. */
  add(name: string, player: string | null, profile?: Plain): Row {
    const sim = this.#sim;
    const { ruleset } = sim;
    const bot = player === null;
    const seat = sim.add(ruleset.seat, ruleset.seat.pack({ name, bot }));
    sim.lifecycle.$seated++;
    if (!bot) this.#players.set(seat, player);
    const former = this.departed.take(player, name);
    try {
      ruleset.game.join?.(seat.handle as never, sim.world, {
        profile: readGiven(ruleset.profile, profile).values,
        former: former?.handle as never,
      });
    } catch (error) {
      // The caller never gets this seat, so nothing would ever free it.
      sim.remove(seat);
      sim.lifecycle.$seated--;
      if (former) this.departed.add(former.id, former, player);
      throw error;
    }
    if (former) seatFields(seat).score = seatFields(former).score;
    if (bot) this.#knownBots?.push(seat);
    return seat;
  }

  /** `lapsed` is for a player whose seat has been held for as long as it may be. */
  remove(seat: Row, lapsed = false): void {
    const sim = this.#sim;
    sim.remove(seat);
    sim.lifecycle.$seated--;
    if (this.#knownBots?.at(-1) === seat) this.#knownBots.pop();
    else if (seatFields(seat).bot) this.#knownBots = undefined;
    try {
      sim.ruleset.game.leave?.(seat.handle as never, sim.world);
    } finally {
      this.#removeAvatar(seat);
      this.#bots.plans.delete(seat.id);
      this.#passOnDebt(seat);
      if (this.#isRemembered(seat, lapsed)) this.departed.add(seat.id, seat, this.playerOf(seat));
    }
  }

  /** The last bot to come is the first to go. */
  setBots(count: number): void {
    this.#knownBots ??= this.#sim.seats.filter((seat) => seatFields(seat).bot);
    const bots = this.#knownBots;
    while (bots.length > count) this.remove(bots[bots.length - 1]);
    while (bots.length < count) this.add(botName(bots.length), null);
  }

  /** Asks the game for an avatar for each seat that has none, and withdraws those of the absent. */
  spawn(): void {
    const sim = this.#sim;
    const { ruleset } = sim;
    for (const seat of sim.seats) {
      if (ruleset.away === "withdraw" && seatFields(seat).away) {
        this.#removeAvatar(seat);
      } else if (!seat.partner) {
        const values = ruleset.game.spawn(seat.handle as never, sim.world);
        if (values) sim.world.add(ruleset.avatar.name, values, seat.handle as never);
      }
    }
  }

  save(): { players: [number, string][]; departed: SavedDeparted } {
    const players = this.humans.map((seat): [number, string] => [
      seat.id,
      this.playerOf(seat) ?? "",
    ]);
    return { players, departed: this.departed.save() };
  }

  /** Call once the world is loaded. */
  load(players: readonly [number, string][], departed: SavedDeparted | undefined): void {
    const bySeat = new Map(players);
    for (const seat of this.humans) this.#players.set(seat, bySeat.get(seat.id) ?? "");
    if (departed) this.departed.load(departed);
  }

  /** Moves a negative score to the player's other seat, so that switching tabs cannot erase it. */
  #passOnDebt(seat: Row): void {
    const [fields, player] = [seatFields(seat), this.playerOf(seat)];
    if (fields.score >= 0 || !player) return;
    const other = this.#sim.seats.find((each) => this.playerOf(each) === player);
    if (!other) return;
    seatFields(other).score += fields.score;
    fields.score = 0;
  }

  #isRemembered(seat: Row, lapsed: boolean): boolean {
    if (this.#sim.ruleset.match) return hasBegun(this.#sim);
    // In an endless game, one who has been gone for long starts afresh, unless that would be a gain.
    const { bot, score } = seatFields(seat);
    return !bot && (!lapsed || score < 0);
  }

  #removeAvatar(seat: Row): void {
    const avatar = this.#sim.avatarOf(seat.id);
    if (avatar) this.#sim.remove(avatar);
  }
}
