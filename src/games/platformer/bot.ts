// A bot tries a few manoeuvres on a copy of itself, and plays the safe one that gains most ground
// for its time. It knows nothing of any one level, so it races an owner's maps too.

import type { Avatar, Input, Skill, Wits, World } from "../../sim/index.ts";
import type { Platformer, Runner } from "./fields.ts";
import type { Level } from "./level.ts";
import { advance, type Happening } from "./motion.ts";

/** Ticks count from the manoeuvre's start, and each span runs from its first up to its second. */
interface Manoeuvre {
  readonly side: number;
  readonly run: readonly [number, number];
  readonly jump: readonly [number, number];
}

/** How long a bot runs or waits before it thinks again. */
const STRIDE_TICKS = 8;
const LONGEST_TICKS = 150;
/** A landing is safe if the runner could stop there and stand for this long. */
const SETTLE_TICKS = 16;
/** A run or a plain jump that gains ground at this share of full speed is taken without looking further. */
const GOOD_PACE = 0.8;
const LOOK_AHEAD_TICKS = 18;

const NEVER = [0, 0] as const;
const ALWAYS = [0, LONGEST_TICKS] as const;
// The first tick is left free, so that a button still held from the last jump is pressed anew.
const [HOP, LEAP, LATE_LEAP] = [
  [1, 9],
  [1, 24],
  [6, 29],
] as const;

const bothWays = (run: Manoeuvre["run"], jump: Manoeuvre["jump"]): Manoeuvre[] =>
  [1, -1].map((side) => ({ side, run, jump }));

const WAIT: Manoeuvre = { side: 0, run: NEVER, jump: NEVER };
const RUNS = bothWays(ALWAYS, NEVER);
const BOUNDS = [LEAP, HOP].flatMap((jump) => bothWays(ALWAYS, jump));
const MANOEUVRES: readonly Manoeuvre[] = [
  WAIT,
  ...RUNS,
  ...[3, 12, 24, 36].flatMap((ticks) => bothWays([0, ticks], NEVER)),
  ...bothWays([16, LONGEST_TICKS], NEVER),
  ...bothWays([16, 36], NEVER),
  { ...WAIT, jump: LEAP },
  ...BOUNDS,
  ...bothWays(ALWAYS, LATE_LEAP),
  ...[12, 20, 28].flatMap((ticks) => bothWays([0, ticks], LEAP)),
  ...bothWays([10, 30], LEAP),
];

/** Chances: of stopping for a reaction time at a thought, and of jumping badly. */
const FLAWS: Readonly<Record<Skill, { dither: number; fumble: number }>> = {
  easy: { dither: 0.2, fumble: 0.06 },
  normal: { dither: 0.1, fumble: 0.025 },
  hard: { dither: 0.02, fumble: 0 },
};
/** With no way forward, the chance at each thought of trying somewhere else. */
const RESTLESS = 0.04;

interface Outcome {
  readonly manoeuvre: Manoeuvre;
  readonly ticks: number;
  /** Px nearer to the flag for each tick. */
  readonly pace: number;
}

export function bot(
  me: Avatar<Platformer>,
  world: World<Platformer>,
  wits: Wits,
): Input<Platformer> {
  const { tick } = world;
  if (me.finished || me.respawnTicks > 0) {
    me.planUntil = 0;
    return inputOf(WAIT, 0);
  }
  if (tick >= me.planUntil) {
    const { manoeuvre, ticks } = decide(me, world, wits);
    me.plan = MANOEUVRES.indexOf(manoeuvre);
    me.planFrom = tick;
    me.planUntil = tick + ticks;
  }
  // A jump is timed to the tick; its slowness to react shows in `decide` instead.
  wits.holdTicks = 1;
  return inputOf(MANOEUVRES[me.plan] ?? WAIT, tick - me.planFrom);
}

function inputOf({ side, run, jump }: Manoeuvre, at: number): Input<Platformer> {
  return { run: at >= run[0] && at < run[1] ? side : 0, jump: at >= jump[0] && at < jump[1] };
}

function decide(me: Runner, world: World<Platformer>, wits: Wits): Omit<Outcome, "pace"> {
  const { level, tick, random } = world;
  const flaws = FLAWS[wits.skill];
  const grounded = me.airTicks === 0;
  if (grounded && random.chance(flaws.dither)) {
    const pause = rehearse(me, level, tick, WAIT, wits.holdTicks);
    if (pause) return pause;
  }
  const good = GOOD_PACE * level.physics.speed;
  for (const run of grounded ? RUNS : []) {
    const { pace = 0, ticks } = rehearse(me, level, tick, run, LOOK_AHEAD_TICKS) ?? {};
    if (ticks === LOOK_AHEAD_TICKS && pace >= good) return { manoeuvre: run, ticks: STRIDE_TICKS };
  }
  for (const bound of grounded ? BOUNDS : []) {
    const outcome = rehearse(me, level, tick, bound, STRIDE_TICKS);
    if (!outcome || outcome.pace < good) continue;
    if (!random.chance(flaws.fumble)) return outcome;
    const short = BOUNDS.find(({ side, jump }) => side === bound.side && jump === HOP) ?? bound;
    return { manoeuvre: short, ticks: outcome.ticks };
  }
  const safe = MANOEUVRES.flatMap((each) => rehearse(me, level, tick, each, STRIDE_TICKS) ?? []);
  if (safe.length === 0) return { manoeuvre: random.pick(MANOEUVRES), ticks: STRIDE_TICKS };
  const best = safe.reduce((a, b) => (b.pace > a.pace ? b : a));
  return grounded && best.pace <= 0 && random.chance(RESTLESS) ? random.pick(safe) : best;
}

/** Plays a manoeuvre until its runner stands again, or is sprung. Returns nothing if it is unsafe. */
function rehearse(
  me: Runner,
  level: Level,
  now: number,
  manoeuvre: Manoeuvre,
  leastTicks: number,
): Outcome | undefined {
  const ghost = copyOf(me);
  let sprung = false;
  const notice = (happening: Happening): void => {
    sprung ||= happening === "sprung";
  };
  const step = (input: Input<Platformer>, at: number): void => {
    ghost.run = input.run;
    ghost.jump = input.jump;
    advance(ghost, level, now + at + 1, notice);
  };
  let ticks = 0;
  do {
    step(inputOf(manoeuvre, ticks), ticks++);
    if (ghost.respawnTicks > 0 || ticks === LONGEST_TICKS) return undefined;
  } while (!sprung && !ghost.finished && (ticks < leastTicks || ghost.airTicks > 0));

  const left = ghost.finished ? 0 : level.route.remaining(ghost);
  // In the air there is no ground to measure from, so only where it lands counts.
  const pace = me.airTicks > 0 ? -left : (level.route.remaining(me) - left) / ticks;
  for (let rest = 0; rest < SETTLE_TICKS && !sprung && !ghost.finished; rest++) {
    step(inputOf(WAIT, 0), ticks + rest);
    if (ghost.respawnTicks > 0 || (ghost.airTicks > 0 && !sprung)) return undefined;
  }
  return { manoeuvre, ticks, pace };
}

function copyOf(me: Runner): Runner {
  const { id, x, y, vx, vy, run, jump, jumpHeld, bufferTicks, airTicks } = me;
  const { leaping, dazeTicks, respawnTicks, post, finished } = me;
  // biome-ignore format: one field to a line would hide that this is only a copy
  return {
    id, x, y, vx, vy, run, jump, jumpHeld, bufferTicks, airTicks,
    leaping, dazeTicks, respawnTicks, post, finished,
  };
}
