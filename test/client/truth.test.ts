// What players are shown at 200 ms. docs/performance.md has the same counts over longer play.

import { expect, test } from "vitest";
import { platformer } from "../../src/games/platformer/index.ts";
import { soccer } from "../../src/games/soccer/index.ts";
import { PI } from "../../src/sim/maths/exact.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { HAZARDS, platformerMatch } from "../bench/matches/platformer.ts";
import { soccerMatch } from "../bench/matches/soccer.ts";
import { feel, SOCCER_QUESTIONS, shotsAtKeeper } from "../support/feel.ts";

const BAD = { roundTripMs: 200, jitterMs: 30 };
const GOOD = { roundTripMs: 20, jitterMs: 3 };
const seeds = [21, 22, 23];

test("Soccer's scrums show little that is untrue, and correct you little, at little cost", () => {
  const play = { seeds, seconds: 10, questions: SOCCER_QUESTIONS };
  const felt = feel((seed) => soccerMatch(BAD, { seed }), play);
  const possession = felt.tally("player.hasBall");
  expect(possession.shown).toBeGreaterThan(150);
  expect(possession.untrue / possession.shown).toBeLessThan(0.1);
  expect(possession.missed / possession.shown).toBeLessThan(0.04);
  expect(felt.tally("steal")).toMatchObject({ untrue: 0, missed: 0 });
  expect(felt.tally("ball in goal")).toMatchObject({ untrue: 0, missed: 0 });
  expect(felt.tally("tackle").untrue / felt.tally("tackle").shown).toBeLessThan(0.61);
  expect(felt.corrections).toBeGreaterThan(800);
  expect(felt.correctionsPerMinute(1)).toBeLessThan(110);
  expect(felt.correctionsPerMinute(4)).toBeLessThan(46);
  expect(felt.p99).toBeLessThanOrEqual(10);
  expect(felt.jumpsPerMinute).toBeLessThan(31);
  expect(felt.behindMs).toBeLessThan(-114);
  expect(felt.bytesPerSecond).toBeLessThan(170);
  expect(felt.mismatches).toBe(0);
});

test("a shot at a keeper is shown in the goal if it scores, and only then", () => {
  const play = { seeds, seconds: 20, questions: SOCCER_QUESTIONS };
  const felt = feel((seed) => shotsAtKeeper(BAD, seed), play);
  const { shown, ...wrong } = felt.tally("ball in goal");
  expect(wrong).toEqual({ untrue: 0, missed: 0 });
  expect(Math.min(shown, felt.tally("trap").shown)).toBeGreaterThan(10);
});

test("among pits and spikes, rivals are shown dying if they die, and only then", () => {
  const open = (seed) => platformerMatch(BAD, { seed, players: 4, map: HAZARDS });
  const felt = feel(open, { seeds, seconds: 15 });
  for (const death of ["hurt", "runner.respawnTicks"]) {
    expect(felt.tally(death, "others")).toMatchObject({ untrue: 0, missed: 0 });
    expect(felt.tally(death, "others").shown).toBeGreaterThan(0);
  }
  expect(felt.behindMs).toBeLessThan(-150);
});

test("a race has few jumps, and its stomps are mostly real, at little cost", () => {
  const felt = feel((seed) => platformerMatch(BAD, { seed }), { seeds: [21], seconds: 8 });
  const stomps = felt.tally("stomped");
  expect(stomps.shown).toBeGreaterThan(100);
  expect(stomps.untrue / stomps.shown).toBeLessThan(0.18);
  expect(stomps.missed).toBe(0);
  expect(felt.jumpsPerMinute).toBeLessThan(21);
  expect(felt.bytesPerSecond).toBeLessThan(146);
  expect(felt.mismatches).toBe(0);
});

test.each([
  ["Soccer", 50, BAD, soccer, { y: -1 }],
  ["Soccer", 17, GOOD, soccer, { y: -1 }],
  ["the platformer", 17, BAD, platformer, { run: 1 }],
])(
  "in %s your own key is drawn within %i ms at %j, whatever a rival's lag",
  (_, ms, line, game, key) => {
    const room = new VirtualRoom(game);
    const [me] = [room.join(line), room.join({ ...BAD, fps: 0 })];
    const random = Random.seeded(1);
    room.play();
    for (let trial = 0; trial < 12; trial++) {
      room.run(random.between(250, 300));
      const { x } = me.scene.you;
      me.press(key);
      room.run(ms);
      expect(me.scene.you.x).not.toBe(x);
      me.press({});
    }
    expect(me.corrections).toEqual([]);
  },
);

/** Two charge at each other and stop, again and again. Returns how far the first was corrected in all. */
function jostled(rivalLine) {
  const room = new VirtualRoom(soccer);
  const players = [room.join(GOOD), room.join({ ...rivalLine, fps: 0 })];
  room.play();
  for (const [i, player] of players.entries())
    Object.assign(room.avatarOf(player), { x: 300 + 45 * i, y: 100, angle: i * PI });
  room.run(1000);
  players[0].corrections.length = 0;
  players[0].press({ y: -1 });
  const random = Random.seeded(1);
  room.clock.every(150, () => players[1].press({ y: random.int(-1, 0), sprint: true }));
  room.run(4000);
  return players[0].corrections.reduce((a, b) => a + b, 0);
}

test("a player at 20 ms is corrected no more by a rival at 200 than by one at 20", () => {
  const [near, far] = [jostled(GOOD), jostled(BAD)];
  expect(near).toBeGreaterThan(0);
  expect(far).toBeLessThanOrEqual(near);
});

test.each([0, 1])("in a level race for the ball, the slower line never wins (side %i)", (side) => {
  const room = new VirtualRoom(soccer);
  const players = [0, 1].map((i) => room.join(i === side ? BAD : GOOD));
  room.play();
  for (const [i, player] of players.entries())
    Object.assign(room.avatarOf(player), { x: 425 + 200 * i, y: 340, angle: i * PI });
  room.run(1000);
  // Each sets off when their own screen comes to the same tick.
  const start = room.world.tick + 30;
  for (const player of players)
    player.onScene = ({ tick }) => tick >= start && player.press({ y: -1 });
  room.until(() => room.world.all("ball").length === 0);
  expect(players.map((player) => room.avatarOf(player).hasBall)[side]).toBe(false);
});
