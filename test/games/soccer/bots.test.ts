import { expect, test } from "vitest";
import { soccer } from "../../../src/games/soccer/index.ts";
import { distance } from "../../../src/sim/maths/exact.ts";
import { ballsIn, giveBall, kickOff } from "./pitch.ts";

test("five a side, over 20 seeds, both teams score and the ball is never stuck", () => {
  const goals = { red: 0, blue: 0 };
  let longestStay = 0;
  for (let seed = 0; seed < 20; seed++) {
    const { world, run, match } = kickOff({ humans: 0, bots: 10, seed });
    match.apply({ type: "choose", public: false, skill: ["easy", "normal", "hard"][seed % 3] });
    let stay = { x: 0, y: 0, since: 0 };
    while (world.phase === "playing") {
      run(10);
      const [ball, ...others] = ballsIn(world);
      expect(others).toEqual([]);
      if (distance(ball, stay) > 80) stay = { ...ball, since: world.tick };
      longestStay = Math.max(longestStay, (world.tick - stay.since) / 60);
    }
    goals.red += world.globals.red;
    goals.blue += world.globals.blue;
  }
  expect(Math.min(goals.red, goals.blue)).toBeGreaterThanOrEqual(20);
  expect(longestStay).toBeLessThan(10);
});

test("hard bots beat easy ones", () => {
  // A room has one skill, so Red is given a hard bot's wits here.
  const bot = (me, world, wits) => {
    if (me.team === "red") {
      Object.assign(wits, { skill: "hard", aimError: wits.aimError * 0.13, holdTicks: 6 });
    }
    return soccer.bot(me, world, wits);
  };
  const { world, run } = kickOff({ humans: 0, bots: 6, game: { ...soccer, bot } });
  while (world.phase === "playing") run(60);
  expect(world.globals.red).toBeGreaterThan(2 * world.globals.blue);
});

test("one goes for the ball while the rest hold their positions", () => {
  const { world, run } = kickOff({ humans: 1, bots: 9 });
  const holder = giveBall(world, world.seats[0].avatar, { x: 400, y: 340, graceUntil: 9999 });
  run(180);
  const blue = world.all("player").filter(({ team }) => team === "blue");
  const [chaser, ...rest] = blue.sort((a, b) => distance(a, holder) - distance(b, holder));
  expect(distance(chaser, holder)).toBeLessThan(70);
  for (const one of rest) expect(one.x).toBeGreaterThan(holder.x + 60);
  expect(distance(rest.at(-1), { x: 1050, y: 340 })).toBeLessThan(70);
});

test("a defender takes the ball from one who runs straight at goal", () => {
  const { world, run, events } = kickOff({ humans: 1, bots: 1 });
  giveBall(world, world.seats[0].avatar, { x: 300, y: 340 });
  run(120, { y: -1 });
  expect(events("steal")[0].subject.handle.team).toBe("blue");
});

test("a marked bot passes to a free team-mate", () => {
  const { world, run, player, match } = kickOff({ humans: 3, bots: 2 });
  match.apply({ type: "choose", public: false, skill: "hard" });
  match.bots.plans.clear();
  const [mate, marker, bot] = [player(0), player(1), world.seats[4].avatar];
  Object.assign(mate, { x: 480, y: 560 });
  Object.assign(marker, { x: 410, y: 340 });
  giveBall(world, bot, { x: 300, y: 340 });
  run(60);
  expect(mate.hasBall).toBe(true);
});
