import type { Cells } from "../sim/define/cells.ts";
import type { Skill, Wits } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";
import { clamp } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";

const BY_SKILL: Readonly<Record<Skill, { reactionMs: number; aimErrorRadians: number }>> = {
  easy: { reactionMs: 320, aimErrorRadians: 0.3 },
  normal: { reactionMs: 200, aimErrorRadians: 0.14 },
  hard: { reactionMs: 100, aimErrorRadians: 0.04 },
};

/** Long enough for people to follow a bot's moves in a game of turns. */
const TURN_MS = 1000;
const MAX_HOLD_MS = 3_600_000;
/** Anyone may ask for a room full of bots, and it shares its thread with other rooms. */
export const THOUGHTS_PER_TICK = 200;

const NAMES = "Ada Bolt Cog Dot Echo Fizz Gizmo Hex Ion Jolt Kilo Lux Mote Nano Ohm Pixel".split(
  " ",
);

export function botName(number: number): string {
  const round = Math.floor(number / NAMES.length);
  return NAMES[number % NAMES.length] + (round > 0 ? ` ${round + 1}` : "");
}

/** An input that a bot holds until it next thinks. */
export interface Plan {
  readonly input: Plain;
  /** The same, as it is saved. */
  readonly cells: Cells;
  readonly untilTick: number;
}

/** Makes the inputs of bots, and of absent players' avatars, by calling the game's `bot` now and then. */
export class Bots {
  /** By seat id. */
  readonly plans = new Map<number, Plan>();
  skill: Skill = "easy";
  readonly #sim: Sim;
  /** The seats whose bots must wait for a later tick to think. */
  readonly #waiting = new Set<number>();

  constructor(sim: Sim) {
    this.#sim = sim;
  }

  /** Whether a bot gives this seat's input now. */
  plays(seat: Row): boolean {
    const { lifecycle, ruleset } = this.#sim;
    const { bot, away } = seatFields(seat);
    return (bot || (away && ruleset.away === "bot")) && lifecycle.$phase === "playing";
  }

  /** Call before a tick's inputs. If too many are due to think, those who have waited longest do. */
  ration(): void {
    const { seats, tick } = this.#sim;
    this.#waiting.clear();
    if (seats.length <= THOUGHTS_PER_TICK) return;
    const due: { id: number; dueTick: number }[] = [];
    for (const seat of seats) {
      const dueTick = this.plans.get(seat.id)?.untilTick ?? 0;
      if (dueTick <= tick && seat.partner && this.plays(seat)) due.push({ id: seat.id, dueTick });
    }
    due.sort((a, b) => a.dueTick - b.dueTick);
    for (const { id } of due.slice(THOUGHTS_PER_TICK)) this.#waiting.add(id);
  }

  inputFor(avatar: Row): Plain {
    // A bot that must wait to think presses nothing, rather than repeat an input that has run out.
    if (this.#waiting.has(avatar.owner)) return this.#sim.ruleset.restingInput;
    let plan = this.plans.get(avatar.owner);
    if (!plan || this.#sim.tick >= plan.untilTick) {
      const { input } = this.#sim.ruleset;
      const { wish, untilTick } = this.think(avatar);
      // Packed and unpacked, so that a bot can do nothing that a player's input could not.
      const cells = input.pack(wish);
      plan = { input: input.unpack(cells), cells, untilTick };
      this.plans.set(avatar.owner, plan);
    }
    return plan.input;
  }

  /** Asks the game's `bot` what an avatar should press or, in a game of turns, what a seat should play. */
  think(me: Row): { readonly wish: Plain; readonly untilTick: number } {
    const { ruleset, random, world, tick } = this.#sim;
    const { reactionMs, aimErrorRadians } = BY_SKILL[this.skill];
    const wits: Wits = {
      skill: this.skill,
      aimError: random.between(-aimErrorRadians, aimErrorRadians),
      // Varied, or a roomful of bots would all think in the same tick.
      holdTicks: ruleset.ticks(
        (ruleset.avatarless ? TURN_MS : reactionMs) * random.between(0.75, 1.25),
      ),
    };
    const wish = ruleset.game.bot?.(me.handle as never, world, wits) ?? {};
    // A checkpoint holds a whole number here, whatever the game asked for.
    const untilTick = tick + Math.ceil(clamp(wits.holdTicks, 0, ruleset.ticks(MAX_HOLD_MS)) || 0);
    return { wish, untilTick };
  }
}
