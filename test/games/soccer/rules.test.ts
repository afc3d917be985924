import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { distance, PI } from "../../../src/sim/maths/exact.ts";
import { ballsIn, giveBall, kickOff } from "./pitch.ts";

const FORWARD = { y: -1 };
const pace = ({ vx, vy }) => Math.hypot(vx, vy) * 60;

/** One player of two, in open ground and facing east. */
function alone(options) {
  const game = kickOff(options);
  Object.assign(game.player(1), { x: 1000, y: 40 });
  return { ...game, me: Object.assign(game.player(0), { x: 200, y: 200, angle: 0 }) };
}

describe("running", () => {
  test.each([
    ["W", { y: -1 }, [0, 1]],
    ["A", { x: -1 }, [1, 0]],
    ["S", { y: 1 }, [0, -1]],
    ["D", { x: 1 }, [-1, 0]],
  ])("%s moves relative to a player who faces south", (_, input, [x, y]) => {
    const { me, run } = alone();
    me.angle = PI / 2;
    run(30, input);
    expect(me.vx * 60).toBeCloseTo(170 * x, -0.5);
    expect(me.vy * 60).toBeCloseTo(170 * y, -0.5);
    expect(me.angle).toBe(PI / 2);
  });

  test("is no faster diagonally, and comes to a full stop", () => {
    const { me, run } = alone();
    run(30, { x: 1, y: -1 });
    expect(pace(me)).toBeCloseTo(170, -0.5);
    run(20);
    expect(pace(me)).toBe(0);
  });

  test("by the compass follows the screen, and turns the player that way", () => {
    const { me, run } = alone();
    run(40, { y: -1, compass: true });
    expect(me.x).toBe(200);
    expect(me.y).toBeLessThan(120);
    expect(me.angle).toBe(-PI / 2);
  });

  test.each([-1, 1])(
    "turning by %i reaches the turn rate, after a start fine enough to aim",
    (turn) => {
      const { me, run } = alone();
      const degrees = () => (me.angle * turn * 180) / PI;
      run(5, { turn });
      expect(degrees()).toBeLessThan(6);
      run(5, { turn });
      const before = degrees();
      run(30, { turn });
      expect(degrees() - before).toBeCloseTo(120, -0.7);
    },
  );

  test("a moving player pushes one who stands still", () => {
    const { me, run, player } = alone();
    const other = Object.assign(player(1), { x: 260, y: 200 });
    run(120, FORWARD);
    expect(other.x).toBeGreaterThan(330);
    expect(other.x - me.x).toBeGreaterThanOrEqual(38);
  });

  test("no inputs put a player off the map or into another, or lose the ball", () => {
    const axis = fc.integer({ min: -1, max: 1 });
    const flag = fc.boolean();
    const input = fc.record({
      x: axis,
      y: axis,
      turn: axis,
      compass: flag,
      kick: flag,
      sprint: flag,
    });
    const anyhow = fc.array(input, { minLength: 10, maxLength: 10 });
    // Everyone the same way, which is what packs a corner.
    const stampede = input.map((one) => Array(10).fill({ ...one, compass: true }));
    const spells = fc.array(
      fc.tuple(fc.integer({ min: 1, max: 150 }), fc.oneof(anyhow, stampede)),
      {
        minLength: 3,
        maxLength: 8,
      },
    );
    const fastest = {
      player: { speedPxPerSecond: 300, sprintMultiplier: 2.5, recoveryPxPerSecond: 20 },
      ball: { kickPxPerSecond: 1200 },
    };
    let touching = 0;
    const property = fc.property(spells, fc.constantFrom({}, fastest), (spells, config) => {
      const { world, run } = kickOff({ humans: 10, config });
      for (const [ticks, inputs] of spells) {
        for (let tick = 0; tick < ticks; tick++) {
          run(1, ...inputs);
          const players = world.all("player").map(({ x, y, radius }) => ({ x, y, radius }));
          if (players.length !== 10 || ballsIn(world).length !== 1) return false;
          for (const [i, a] of players.entries()) {
            if (Math.min(a.x, a.y, 1050 - a.x, 680 - a.y) < a.radius) return false;
            for (const b of players.slice(0, i)) {
              const gap = distance(a, b) - a.radius - b.radius;
              if (gap < 0) return false;
              if (gap < 1) touching++;
            }
          }
        }
      }
      return true;
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
    expect(touching).toBeGreaterThan(100);
  });
});

describe("stamina", () => {
  test("sprinting is faster and shrinks the radius from 19 to 13, where it stops working", () => {
    const { me, run } = alone();
    expect(me.radius).toBe(19);
    run(60, { ...FORWARD, sprint: true });
    expect(pace(me)).toBeCloseTo(255, -0.5);
    expect(me.radius).toBeCloseTo(19 - 2.4, 1);
    run(110, { ...FORWARD, sprint: true });
    expect(me.radius).toBe(13);
    expect(pace(me)).toBeCloseTo(170, -0.5);
  });

  test("rest restores it, even with the sprint key held", () => {
    const { me, run } = alone();
    me.radius = 13;
    run(60, { sprint: true });
    expect(me.radius).toBeCloseTo(13 + 1.2, 1);
    run(300);
    expect(me.radius).toBe(19);
  });
});

describe("the ball", () => {
  test("snaps to the front of whoever touches it, from any side, and stays there", () => {
    const { me, run, world } = alone();
    Object.assign(world.all("ball")[0], { x: 150, y: 200 });
    run(30, { y: 1 });
    expect(world.all("ball")).toEqual([]);
    expect(ballsIn(world)).toEqual([{ x: me.x + 19 + 10, y: 200 }]);
    run(40, FORWARD);
    expect(pace(me)).toBeCloseTo(170 * 0.9, -0.5);
    expect(ballsIn(world)).toEqual([{ x: me.x + 19 + 10, y: 200 }]);
  });

  test.each([
    ["an opponent in front steals it", 1, { x: 255, y: 200 }, true],
    ["an opponent alongside does not", 1, { x: 200, y: 239 }, false],
    ["an opponent behind does not", 1, { x: 161, y: 200 }, false],
    ["a team-mate in front does not", 2, { x: 255, y: 200 }, false],
  ])("%s", (_, seat, place, stolen) => {
    const { me, run, world, player } = alone({ humans: 3 });
    giveBall(world, me);
    Object.assign(player(seat), place);
    run(1);
    expect([me.hasBall, player(seat).hasBall]).toEqual([!stolen, stolen]);
  });

  test("cannot be stolen straight back", () => {
    const { me, run, world, player, events } = alone();
    giveBall(world, me);
    Object.assign(player(1), { x: 255, y: 200 });
    run(30);
    expect(events("steal")).toHaveLength(1);
    run(1);
    expect(me.hasBall).toBe(true);
  });

  test("cannot be shielded in a corner", () => {
    const { me, run, world, player } = alone();
    giveBall(world, me, { x: 19, y: 19, angle: -0.75 * PI });
    Object.assign(player(1), { x: 49, y: 49 });
    run(1);
    expect(player(1).hasBall).toBe(true);
  });

  test("is kicked forward, faster than a sprint, within the scatter angle", () => {
    const { me, run, world } = alone();
    const strays = Array.from({ length: 60 }, () => {
      giveBall(world, me, { angle: 1 });
      run(1, { kick: true });
      const [ball] = world.all("ball");
      expect([me.hasBall, ball.speed * 60]).toEqual([false, 600]);
      return ((ball.angle - 1) * 180) / PI;
    });
    // An angle is rounded to about a third of a degree.
    expect(Math.max(...strays.map(Math.abs))).toBeLessThan(4.25);
    expect(Math.max(...strays) - Math.min(...strays)).toBeGreaterThan(6);
  });

  test("cannot be kicked by one who does not hold it", () => {
    const { run, world } = alone();
    run(5, { kick: true });
    expect(ballsIn(world)).toEqual([{ x: 525, y: 340 }]);
  });

  test("slows to a stop", () => {
    const { me, run, world } = alone({ config: { ball: { scatterDegrees: 0 } } });
    giveBall(world, me);
    run(130, { kick: true });
    const [ball] = world.all("ball");
    expect(ball.speed).toBe(0);
    expect(ball.x - 229).toBeCloseTo(600, -1.5);
  });

  test.each([
    ["side", { x: 500, y: 30, angle: -PI / 4 }, PI / 4],
    ["end, wide of the post", { x: 1020, y: 250, angle: 0 }, -PI],
  ])("rebounds off the %s, more slowly", (_, start, angle) => {
    const { run, world, events } = alone();
    const ball = Object.assign(world.all("ball")[0], start, { speed: 10 });
    run(5);
    expect(ball.angle).toBe(angle);
    expect(ball.speed).toBeLessThan(7.5);
    expect(events("bounce")).toHaveLength(1);
  });
});

describe("a match", () => {
  const config = { ball: { scatterDegrees: 0 } };
  const score = ({ globals, seats }) => [globals.red, globals.blue, seats[0].score];

  test.each([
    ["a shot scores", { x: 900, y: 340, angle: 0 }, { kick: true }, [1, 0, 1]],
    ["walking it in scores", { x: 980, y: 340, angle: 0 }, FORWARD, [1, 0, 1]],
    ["an own goal counts for the others", { x: 150, y: 340, angle: PI }, { kick: true }, [0, 1, 0]],
    ["a wide shot does not", { x: 900, y: 240, angle: 0 }, { kick: true }, [0, 0, 0]],
    ["walking at the boards does not", { x: 980, y: 240, angle: 0 }, FORWARD, [0, 0, 0]],
  ])("%s", (_, place, input, expected) => {
    const { me, run, world } = alone({ config });
    giveBall(world, me, place);
    run(120, input);
    expect(score(world)).toEqual(expected);
  });

  test("after a goal the clock stops, and those who let it in kick off", () => {
    const { run, world, player } = kickOff({ humans: 10, config });
    const { globals } = world;
    const ball = Object.assign(world.all("ball")[0], { x: 1045, y: 340, angle: 0, speed: 10 });
    const left = globals.endsAt - world.tick - 1;
    run(149);
    expect(ball.x).toBeGreaterThan(1050);
    run(2);
    expect(ballsIn(world)).toEqual([{ x: 525, y: 340 }]);
    const players = world.all("player");
    for (const { team, x } of players) expect(x < 525).toBe(team === "red");
    expect(players.filter((one) => distance(one, { x: 525, y: 340 }) < 90)).toEqual([player(1)]);

    const { x } = player(1);
    run(globals.kickOffAt - world.tick - 1, {}, FORWARD);
    expect(player(1).x).toBe(x);
    run(1, {}, FORWARD);
    expect(globals.endsAt - world.tick).toBe(left);
    run(20, {}, FORWARD);
    expect([player(1).hasBall, globals.red]).toEqual([true, 1]);
  });

  test("lasts three minutes", () => {
    const { run, world } = kickOff();
    run(180 * 60 - 1);
    expect(world.phase).toBe("playing");
    run(1);
    expect(world.phase).toBe("results");
  });

  test("lines up 22 on the smallest pitch", () => {
    const { world } = kickOff({
      humans: 22,
      config: { seats: 22, pitch: { width: 800, height: 500 } },
    });
    expect(world.all("player")).toHaveLength(22);
  });
});

describe("config", () => {
  test("sets speed, sprint, drain, radii and kick", () => {
    const { me, run, world } = alone({
      config: {
        player: {
          speedPxPerSecond: 100,
          sprintMultiplier: 2,
          drainPxPerSecond: 10,
          restedRadiusPx: 24,
          spentRadiusPx: 8,
        },
        ball: { kickPxPerSecond: 900 },
      },
    });
    run(61, { ...FORWARD, sprint: true });
    expect(pace(me)).toBeCloseTo(200, -0.5);
    expect(me.radius).toBeCloseTo(14, 1);
    giveBall(world, me);
    run(1, { kick: true });
    expect(world.all("ball")[0].speed * 60).toBe(900);
  });

  test.each([
    [
      { player: { spentRadiusPx: 19 } },
      "config.player.spentRadiusPx must be less than restedRadiusPx",
    ],
    [
      { ball: { kickPxPerSecond: 250 } },
      "config.ball.kickPxPerSecond must be more than a sprinting",
    ],
    [{ matchSeconds: 0 }, "config.matchSeconds must be a whole number from 5 to 1200 (s)"],
  ])("refuses %j", (config, message) => {
    expect(() => kickOff({ config })).toThrow(message);
  });
});
