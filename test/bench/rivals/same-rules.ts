import { deepStrictEqual, ok } from "node:assert";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { game } from "../../../template/src/game.ts";
import { sum } from "../live/figures.ts";
import { playStarter } from "../matches/starter.ts";

const place = ({ x, y }) => ({ x, y });

/** Runs `use` with Math.random about to give the numbers that `random` will. */
function withLuckOf(random, use) {
  const [real, copy] = [Math.random, new Random(random.state)];
  Math.random = () => copy.next();
  try {
    return use();
  } finally {
    Math.random = real;
  }
}

/**
 * Plays the starter game in virtual time, with `rival`, which is coins/game.ts, beside it on the same
 * inputs and luck. Throws unless every place and score agrees in every tick. Returns the coins taken.
 */
export function checkSameRules(rival, { players, seconds }) {
  const state = new rival.State();
  const held = new Map();
  const ticks = [];
  const room = new VirtualRoom({
    ...game,
    spawn(seat, world) {
      state.runners.set(`${seat.id}`, withLuckOf(world.random, rival.spawn));
      return game.spawn(seat, world);
    },
    rules(world) {
      for (const [id, input] of held) rival.move(state.runners.get(id), input);
      withLuckOf(world.random, () => rival.rules(state));
      game.rules(world);
      const runners = {};
      for (const { owner, x, y, dx, dy } of world.all("runner")) {
        held.set(`${owner.id}`, { x: dx, y: dy });
        runners[owner.id] = { x, y, score: owner.score };
      }
      ticks.push([state.toJSON(), { runners, coins: world.all("coin").map(place) }]);
    },
  });
  for (let i = 0; i < players; i++) {
    const player = room.join();
    playStarter(room.clock, (input) => player.press(input), Random.seeded(i));
  }
  room.run(seconds * 1000);
  // Not in `rules`, where the room would take an error for a fault of the game's, and play on.
  for (const [theirs, ours] of ticks) deepStrictEqual(theirs, ours);
  const coins = sum(room.world.seats.map(({ score }) => score));
  ok(coins > 0 && ticks.length >= seconds * room.ruleset.tickRate, "The match was not played.");
  return coins;
}
