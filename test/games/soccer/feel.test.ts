// What players see at 200 ms of round trip, frame by frame, at 60 frames a second.

import { expect, test } from "vitest";
import { heldAt } from "../../../src/games/soccer/ball.ts";
import { soccer } from "../../../src/games/soccer/index.ts";
import { distance, PI } from "../../../src/sim/maths/exact.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { cameraFor } from "../../../web/games/soccer/camera.ts";
import { DrawnBall } from "../../../web/games/soccer/drawn-ball.ts";
import { playSoccer } from "../../bench/matches/soccer.ts";
import { ballsIn, giveBall } from "./pitch.ts";

const NETWORK = { roundTripMs: 200, jitterMs: 30 };
const FRAME_MS = 1000 / 60;
/** Less than the smallest player's radius, so each frame overlaps the last by more than half. */
const PLAYER_STEP_PX = 12;
const KICKED_STEP_PX = 10;
/** An onlooker learns of a kick or a turn late, so their ball has to catch up. */
const CATCHING_UP_STEP_PX = 3 * KICKED_STEP_PX;
/** The view limits the drawn ball's speed, so a jump shows as a gap: at most a round trip's flight. */
const BALL_GAP_PX = (KICKED_STEP_PX * NETWORK.roundTripMs) / FRAME_MS;

/** The scene's own ball, before the view has smoothed it, under the id of whatever carries it. */
function ballOf(scene) {
  const holder = scene.all("player").find(({ hasBall }) => hasBall);
  const loose = scene.all("ball").at(-1);
  if (holder) return { ...heldAt(holder, scene.config), id: holder.id };
  return loose && { x: loose.x, y: loose.y, id: loose.id };
}

/** Keeps the longest step that any player, and the ball, took on one screen. */
function watch(player) {
  const seen = { ball: new DrawnBall(), playerStep: 0, ballStep: 0, ballGap: 0, blankFrames: 0 };
  let places = new Map();
  let before = null;
  player.onScene = (scene) => {
    seen.ball.update(scene, FRAME_MS);
    const ball = ballOf(scene);
    const now = new Map(scene.all("player").map(({ id, x, y }) => [id, { x, y }]));
    if (!ball) seen.blankFrames++;
    else seen.ballGap = Math.max(seen.ballGap, distance(seen.ball.place, ball));
    if (ball && ball.id === before?.id)
      seen.ballStep = Math.max(seen.ballStep, distance(before, ball));
    before = ball;
    for (const [id, place] of now) {
      seen.playerStep = Math.max(seen.playerStep, distance(place, places.get(id) ?? place));
    }
    places = now;
  };
  return seen;
}

/** Red holds the ball, facing east. Blue is placed as asked. A third looks on. */
function setPiece(bluePlace) {
  const room = new VirtualRoom(soccer);
  const [red, blue] = [0, 1, 2].map(() => room.join(NETWORK));
  room.play();
  giveBall(room.world, room.avatarOf(red), { x: 200, y: 200, angle: 0 });
  Object.assign(room.avatarOf(blue), bluePlace);
  room.run(2500);
  red.corrections.length = 0;
  return { room, red, blue, screens: room.players.map(watch) };
}

function expectSmooth(screens) {
  for (const { playerStep, ballStep, ballGap, blankFrames } of screens) {
    expect(playerStep).toBeGreaterThan(0);
    expect(playerStep).toBeLessThan(PLAYER_STEP_PX);
    expect(ballStep).toBeLessThan(CATCHING_UP_STEP_PX);
    expect(ballGap).toBeLessThan(BALL_GAP_PX);
    expect(blankFrames).toBe(0);
  }
}

/** Once all is still, every screen has the ball where the room has it. */
function expectSettled(room, screens) {
  for (const player of room.players) player.press({});
  room.run(2500);
  const [truth] = ballsIn(room.world);
  for (const { ball } of screens) expect(distance(ball.place, truth)).toBeLessThan(0.1);
}

test("a dribbled ball stays at your feet", () => {
  const { room, red, screens } = setPiece({ x: 1000, y: 640 });
  const inputs = [{ y: -1 }, { y: -1, turn: 1, sprint: true }, { x: 1, turn: -1 }, { y: 1 }];
  for (const input of inputs) {
    red.press(input);
    for (let frame = 0; frame < 30; frame++) {
      room.run(FRAME_MS);
      const { you, config } = red.scene;
      expect(distance(screens[0].ball.place, heldAt(you, config))).toBeLessThan(0.01);
    }
  }
  expect(red.corrections).toEqual([]);
  expectSmooth(screens);
});

test("a kick shows within 50 ms, sounds once, and goes where it was shown to", () => {
  const { room, red, screens } = setPiece({ x: 1000, y: 640 });
  const [feet] = ballsIn(red.scene);
  red.press({ kick: true });
  room.run(50);
  const [{ id, angle }] = red.scene.all("ball");
  expect(red.scene.you.hasBall).toBe(false);
  expect(screens[0].ball.place.x).toBeGreaterThan(feet.x);
  expectSettled(room, screens);
  expect(room.world.get("ball", id).angle).toBe(angle);
  for (const { events } of room.players) {
    expect(events.filter(({ name }) => name === "kick")).toHaveLength(1);
  }
  const [kicker, ...onlookers] = screens;
  expect(kicker.ballStep).toBeLessThanOrEqual(KICKED_STEP_PX);
  expect(kicker.ballGap).toBeLessThan(1);
  for (const { ballStep, ballGap } of onlookers) {
    expect(ballStep).toBeLessThan(CATCHING_UP_STEP_PX);
    // It first appears well on its way, and the view rolls it there from the kicker's feet.
    expect(ballGap).toBeGreaterThan(CATCHING_UP_STEP_PX);
    expect(ballGap).toBeLessThan(BALL_GAP_PX);
  }
});

test("a push is smooth for pusher, pushed and onlooker", () => {
  const { room, red, blue, screens } = setPiece({ x: 150, y: 200, angle: 0 });
  blue.press({ y: -1, sprint: true });
  room.run(1300);
  expectSettled(room, screens);
  expect(room.avatarOf(red).x).toBeGreaterThan(260);
  expect(red.corrections.length).toBeGreaterThan(0);
  expectSmooth(screens);
});

test("a steal is smooth for thief, victim and onlooker", () => {
  const { room, blue, screens } = setPiece({ x: 235, y: 250, angle: -PI / 2 });
  blue.press({ y: -1, sprint: true });
  room.run(700);
  expectSettled(room, screens);
  expect(room.avatarOf(blue).hasBall).toBe(true);
  expectSmooth(screens);
});

test("a kick that comes too late, after a steal, rolls back to the thief", () => {
  const { room, red, blue, screens } = setPiece({ x: 235, y: 235, angle: -PI / 2 });
  blue.press({ y: -1 });
  room.run(150);
  red.press({ kick: true });
  room.run(50);
  expect(red.scene.all("ball")).toHaveLength(1);
  room.run(500);
  expectSettled(room, screens);
  expect(room.avatarOf(blue).hasBall).toBe(true);
  expectSmooth(screens);
});

test("a scrum of six never jumps on any screen", () => {
  const room = new VirtualRoom(soccer);
  for (let i = 0; i < 6; i++) room.join(NETWORK);
  room.play();
  for (const [i, player] of room.players.entries()) {
    const look = () => {
      const { you, all, config } = player.scene;
      return { me: you, players: all("player"), ball: all("ball")[0], config };
    };
    playSoccer(room.clock, look, (input) => player.press(input), Random.seeded(i));
  }
  const screens = room.players.map(watch);
  room.run(20_000);
  const count = (event) => room.players[0].events.filter(({ name }) => name === event).length;
  expect(Math.min(count("steal"), count("kick"))).toBeGreaterThan(4);
  for (const { client } of room.players) expect(client.mismatches).toBe(0);
  expectSmooth(screens);
});

test("the camera keeps you at its centre facing up, or is fixed; on a phone you are 20 px", () => {
  const you = { x: 100, y: 200, angle: 1 };
  const scene = { you, focus: you, config: soccer.config.defaults };
  const desk = { width: 1400, height: 800 };
  expect(cameraFor(scene, desk, "turning")).toMatchObject({
    x: 100,
    y: 200,
    rotation: -1 - PI / 2,
  });
  expect(cameraFor(scene, desk, "fixed")).toMatchObject({ x: 525, y: expect.closeTo(340) });
  expect(cameraFor(scene, desk, "fixed").rotation).toBeUndefined();
  for (const mode of ["turning", "fixed"]) {
    const { x, width } = cameraFor(scene, { width: 390, height: 844 }, mode);
    expect((26 * 390) / width).toBeGreaterThanOrEqual(20);
    expect(Math.abs(x - you.x)).toBeLessThan(width / 2);
  }
});
