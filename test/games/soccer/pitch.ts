import { heldAt } from "../../../src/games/soccer/ball.ts";
import { soccer } from "../../../src/games/soccer/index.ts";
import { ownerConfig } from "../../../src/room/options.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import { startedMatch } from "../../../src/testing/scripted.ts";

/** A match with no network, just kicked off. Seats take turns: even ones are red and odd ones blue. */
export function kickOff({ humans = 2, bots = 0, config, seed = 1, game = soccer } = {}) {
  const ruleset = new Ruleset(game, ownerConfig(game, config, "config"));
  const match = startedMatch(ruleset, seed, humans, bots);
  const { world } = match.sim;
  match.sim.events = [];
  return {
    match,
    world,
    player: (i) => world.seats[i].avatar,
    events: (name) => match.sim.events.filter(({ kind }) => kind.name === name),

    /** `inputs` are in the order of the seats. */
    run(ticks, ...inputs) {
      const steering = new Map(
        inputs.map((input, i) => [
          world.seats[i].id,
          { input: { ...ruleset.restingInput, ...input }, rewindTicks: 0 },
        ]),
      );
      for (let i = 0; i < ticks; i++) match.step(steering);
    },
  };
}

export function giveBall(world, player, place = {}) {
  for (const ball of world.all("ball")) world.remove(ball);
  return Object.assign(player, place, { hasBall: true });
}

/** Every ball in a world or a scene, held or loose. */
export function ballsIn(world) {
  const held = world.all("player").filter(({ hasBall }) => hasBall);
  const loose = world.all("ball").map(({ x, y }) => ({ x, y }));
  return [...held.map((holder) => heldAt(holder, world.config)), ...loose];
}
