import { expect, test } from "vitest";
import { game as bomber } from "../../examples/bomber/src/game.ts";
import { game as cards } from "../../examples/cards/src/game.ts";
import { arena, platformer, soccer, spacewar } from "../../src/games/index.ts";
import { CLIP_SECONDS } from "../../src/replay/limits.ts";
import { Recorder, recordable } from "../../src/replay/recorder.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { mash, startedMatch } from "../../src/testing/scripted.ts";
import { game as starter } from "../../template/src/game.ts";
import { fileOf, sharedState, watch } from "./support.ts";

const RULESETS = [arena, soccer, platformer, spacewar, bomber, cards, starter].flatMap((game) =>
  Object.keys(game.levels(game.config.defaults)).map((id) => new Ruleset(game, undefined, id)),
);
const titled = (rulesets) => rulesets.map((it) => [`${it.game.id} on ${it.levelId}`, it]);

test("only the galaxy is too large to record", () => {
  const left = titled(RULESETS.filter((ruleset) => !recordable(ruleset)));
  expect(left.map(([title]) => title)).toEqual(["spacewar on galaxy"]);
});

test.each(titled(RULESETS.filter((it) => recordable(it) && !it.turns)))(
  "%s is drawn exactly as the server had it, at 20 frames a second or more",
  async (_, ruleset) => {
    const match = startedMatch(ruleset, 5, 2, 2);
    const recorder = new Recorder(match.sim);
    const truth = new Map();
    mash(match, 5, ruleset.ticks(12_000), () => {
      recorder.record();
      truth.set(match.sim.tick, match.sim.copy());
    });
    const { replay, scenes } = await watch(await fileOf(recorder, match), ruleset.game);

    expect(replay.damaged).toBe(false);
    expect(replay.times.length).toBeGreaterThanOrEqual(12 * 20);
    const pictures = new Set();
    for (const ms of replay.times) {
      const scene = scenes.at(ms, 0);
      const rows = [scene.globals, ...scene.seats, ...scene.entities].map(({ $row }) => $row);
      // With an area of interest, what is far from everyone is left out.
      const wanted = [...truth.get(scene.tick).rows()].filter(
        (row) => !ruleset.interest || row.kind.index <= 2 || rows.some(({ id }) => id === row.id),
      );
      pictures.add(sharedState(rows));
      expect(sharedState(rows)).toBe(sharedState(wanted));
    }
    expect(pictures.size).toBeGreaterThan(100);
    expect(scenes.at(0, 0).level).toEqual(ruleset.level);
    expect(scenes.at(0, 0).config).toEqual(ruleset.config);
  },
);

test("a game of turns has a frame for each move, through a restart after every one", async () => {
  const match = startedMatch(new Ruleset(cards), 2, 1, 2);
  let recorder = new Recorder(match.sim);
  const states = [];
  const note = () => {
    recorder.record();
    recorder.record();
    recorder = new Recorder(match.sim, structuredClone(recorder.save()));
    const state = sharedState(match.sim.rows());
    if (state !== states.at(-1)) states.push(state);
  };
  note();
  while (match.phase === "playing") {
    match.apply({ type: "review" });
    match.apply({ type: "time", tick: match.dueTick });
    match.apply({ type: "act" });
    note();
  }
  const { replay, scenes, playback } = await watch(await fileOf(recorder, match), cards);

  expect(states.length).toBeGreaterThan(20);
  expect(replay.times).toHaveLength(states.length);
  for (const state of states) {
    expect(sharedState(scenes.world(playback.frame).rows())).toBe(state);
    expect(playback.scene().seats.flatMap(({ hand }) => hand)).toEqual([]);
    playback.step(1);
  }
  const { standings } = playback.scene().result;
  expect(standings.map(({ seat, place }) => [seat.id, place])).toEqual(
    match.result.standings.map(({ seat, place }) => [seat, place]),
  );
});

test("a clip is the last half minute of an endless game, which holds little more than that", async () => {
  const match = startedMatch(new Ruleset(arena), 1, 1, 1);
  const recorder = new Recorder(match.sim);
  expect(await recorder.clip()).toBeUndefined();
  mash(match, 1, 60 * 75 + 1, () => recorder.record());
  const { bytes, seconds } = await recorder.clip();
  const { replay, scenes } = await watch(bytes, arena);

  expect([seconds, replay.ms / 1000]).toEqual([CLIP_SECONDS, CLIP_SECONDS]);
  expect([replay.damaged, replay.ending.reason]).toEqual([false, "clip"]);
  const last = scenes.world(replay.times.length - 1);
  expect(sharedState(last.rows())).toBe(sharedState(match.sim.rows()));
  expect(recorder.due).toBe(false);
  expect(recorder.save().closed.length).toBeLessThanOrEqual(4);
});

test("every goal is marked, whoever it is credited to", async () => {
  const match = startedMatch(new Ruleset(soccer), 1, 2, 0);
  const recorder = new Recorder(match.sim);
  const { world } = match.sim;
  for (const team of ["red", "blue"]) {
    mash(match, 1, 400, () => recorder.record());
    for (const it of world.all("ball")) world.remove(it);
    const kicker = world.seats.find((seat) => seat.team === team);
    world.add("ball", { x: -20, y: world.config.pitch.height / 2 }, kicker);
    mash(match, 1, 6, () => recorder.record());
  }
  const { replay } = await watch(await fileOf(recorder, match), soccer);

  expect(world.globals.blue).toBe(2);
  expect(replay.scores.map(({ seat }) => world.seat(seat)?.team)).toEqual([undefined, "blue"]);
});
