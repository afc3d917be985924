import type { Skill, Wits } from "../sim/define/game.ts";
import type { Cells, Plain } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";

const BY_SKILL: Readonly<Record<Skill, { reactionMs: number; aimErrorRadians: number }>> = {
  easy: { reactionMs: 320, aimErrorRadians: 0.3 },
  normal: { reactionMs: 200, aimErrorRadians: 0.14 },
  hard: { reactionMs: 100, aimErrorRadians: 0.04 },
};

const MAX_HOLD_MS = 3_600_000;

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

  constructor(sim: Sim) {
    this.#sim = sim;
  }

  inputFor(avatar: Row): Plain {
    let plan = this.plans.get(avatar.owner);
    if (!plan || this.#sim.tick >= plan.untilTick) {
      plan = this.#think(avatar);
      this.plans.set(avatar.owner, plan);
    }
    return plan.input;
  }

  #think(avatar: Row): Plan {
    const { ruleset, random, world, tick } = this.#sim;
    const { reactionMs, aimErrorRadians } = BY_SKILL[this.skill];
    const wits: Wits = {
      skill: this.skill,
      aimError: random.between(-aimErrorRadians, aimErrorRadians),
      // Varied, or a roomful of bots would all think in the same tick.
      holdTicks: ruleset.ticks(reactionMs * random.between(0.75, 1.25)),
    };
    const wish = ruleset.game.bot?.(avatar.handle as never, world, wits) ?? {};
    // Packed and unpacked, so that a bot can do nothing that a player's input could not.
    const cells = ruleset.input.pack(wish);
    // A checkpoint holds a whole number here, whatever the game asked for.
    const untilTick = tick + Math.ceil(Math.min(wits.holdTicks, ruleset.ticks(MAX_HOLD_MS)) || 0);
    return { input: ruleset.input.unpack(cells), cells, untilTick };
  }
}
