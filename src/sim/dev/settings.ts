import { reportMistake } from "../define/mistakes.ts";
import type { Ruleset } from "../define/ruleset.ts";

type Rule = readonly [holds: (value: number) => boolean, wanted: string];

const wholeFrom = (min: number): Rule => [
  (value) => Number.isInteger(value) && value >= min,
  `a whole number from ${min}`,
];
const POSITIVE: Rule = [(value) => value > 0, "more than 0"];
const FROM_ZERO: Rule = [(value) => value >= 0, "0 or more"];
/** Timers count in whole milliseconds. */
const TICK_RATE: Rule = [(value) => value >= 1 && value <= 1000, "from 1 to 1000"];

/** Reports the settings in a game's `room` with which it cannot work as its author meant. */
export function checkSettings(ruleset: Ruleset): void {
  const { room, game, match, seats, humans } = ruleset;
  const report = (field: string, problem: string): void =>
    reportMistake({ ruleset, tick: 0 }, { name: "room" }, field, problem);
  const numbers: Record<string, readonly [number | undefined, Rule]> = {
    seats: [room.seats, wholeFrom(1)],
    humans: [room.humans, wholeFrom(1)],
    humansWithoutRelays: [room.humansWithoutRelays, wholeFrom(1)],
    bots: [room.bots, wholeFrom(0)],
    tickRate: [room.tickRate, TICK_RATE],
    holdMs: [room.holdMs, FROM_ZERO],
    frameRate: [room.frameRate, POSITIVE],
    "match.minPlayers": [match?.minPlayers, wholeFrom(0)],
    "match.countdownMs": [match?.countdownMs, FROM_ZERO],
    "match.longestWaitMs": [match?.longestWaitMs, FROM_ZERO],
    "interest.halfWidth": [room.interest?.halfWidth, POSITIVE],
    "interest.halfHeight": [room.interest?.halfHeight, POSITIVE],
    "interest.closingSpeed": [room.interest?.closingSpeed, FROM_ZERO],
    "interest.maxEntities": [room.interest?.maxEntities, POSITIVE],
  };
  for (const [field, [value, [holds, wanted]]] of Object.entries(numbers)) {
    if (value !== undefined && !holds(value)) report(field, `must be ${wanted}, not ${value}`);
  }
  if (!game.bot && room.away === "bot") report("away", 'is "bot", but the game has no `bot`');
  if (!game.bot && room.bots) report("bots", `is ${room.bots}, but the game has no \`bot\``);
  const most = game.bot ? seats : humans;
  if (match && match.minPlayers > most) {
    report("match.minPlayers", `is ${match.minPlayers}, but only ${most} can play`);
  }
}
