import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { relay } from "./relay.ts";
import { watch } from "./support.ts";

const open = () =>
  watch(readFileSync(new URL("../formats/replay-1.bin", import.meta.url)), relay());
const xOf = (scene) => scene.all("runner")[0].x;

test.each([0.25, 1, 4])("at a speed of %s, time passes at that rate", async (speed) => {
  const { playback } = await open();
  playback.speed = speed;
  for (let i = 0; i < 50; i++) playback.advance(20);
  expect(playback.ms).toBe(1000 * speed);
  expect(xOf(playback.scene())).toBe(2 + 120 * speed);
});

test("glides between frames, turns the short way round, and does not glide a jump", async () => {
  const { replay, scenes } = await open();
  expect(xOf(scenes.at(1025, 0))).toBe(125);
  for (let ms = 25; ms < 2000; ms += 50) {
    const [from, between] = [ms - 25, ms].map((at) => scenes.at(at, 0).all("runner")[0].facing);
    expect(between - from).toBeCloseTo(0.15, 1);
  }
  const lap = replay.times[replay.scores[0].frame];
  expect(xOf(scenes.at(lap - 10, 0))).toBeGreaterThan(690);
});

test("steps by one frame either way, and stays paused", async () => {
  const { playback } = await open();
  playback.seek(1020);
  const times = [-1, -1, 1, 1].map((way) => {
    playback.step(way);
    playback.advance(100);
    return playback.ms;
  });
  expect(times).toEqual([1000, 950, 1000, 1050]);
});

test("a seek plays no events, stays within the replay, and Play at the end starts again", async () => {
  const { replay, playback } = await open();
  playback.seek(1e9);
  expect([playback.ms, playback.playing, playback.scene().events]).toEqual([replay.ms, false, []]);
  playback.play();
  expect([playback.ms, playback.playing]).toEqual([0, true]);
  playback.seek(Number.NaN);
  expect(playback.ms).toBe(0);
});

test("finds the scoring moments, each with a run-up", async () => {
  const { replay, playback } = await open();
  const starts = replay.scores.map(({ frame }) => replay.times[frame] - 3000);
  playback.seek(starts[1] + 500);
  expect([playback.nearestScore(-1), playback.nearestScore(1)]).toEqual([starts[0], starts[2]]);
  playback.seek(starts[3]);
  expect(playback.nearestScore(1)).toBeUndefined();
});

test("follows the first human until told to follow another, and is never anyone's own view", async () => {
  const { playback } = await open();
  const { focus, seats, you, seat } = playback.scene();
  expect([focus.owner.name, you, seat]).toEqual(["Player 1", undefined, undefined]);
  playback.following = seats[1].id;
  expect(playback.scene().focus.owner.name).toBe("Player 2");
});
