import { describe, expect, test } from "vitest";
import { Match } from "../../src/match/match.ts";
import { join } from "../../src/replay/bytes.ts";
import { readFile } from "../../src/replay/file.ts";
import { MAX_MINUTES, MAX_SEATS } from "../../src/replay/limits.ts";
import { flushTail, Recorder, recordable } from "../../src/replay/recorder.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { fixed, grid, int } from "../../src/sim/index.ts";
import { fingerprint, mash, startedMatch } from "../../src/testing/scripted.ts";
import { nim } from "../support/nim.ts";
import { FIELDS, relay, SECRET } from "./relay.ts";
import { fileOf, Shelf, watch } from "./support.ts";

const start = (game) => startedMatch(new Ruleset(game), 1, 2, 0);
const run = (match, recorder, seconds) =>
  mash(match, 1, match.ruleset.ticks(seconds * 1000), () => recorder.record());
const ticksOf = (replay) => replay.times.map((_, frame) => replay.frame(frame).tick);
const longestGap = (ticks) => Math.max(...ticks.slice(1).map((tick, i) => tick - ticks[i]));
const LONG = { laps: 99 };

describe("what is recorded", () => {
  test("holds no hidden field, entity or event, by name or by value", async () => {
    const match = start(relay());
    const recorder = new Recorder(match.sim);
    run(match, recorder, 13);
    const { records } = await readFile(await fileOf(recorder, match));
    const stored = Buffer.from(join(records.map(({ body }) => body))).toString("latin1");

    expect(stored).toContain("lap 2");
    for (const hidden of [SECRET, '"pin"', '"hand"', '"note"', "$spawns"]) {
      expect(stored).not.toContain(hidden);
    }
  });

  test("leaves out what is beyond every player's area of interest", async () => {
    const interest = { halfWidth: 50, halfHeight: 50 };
    const game = relay({ room: { ...relay().room, interest }, speed: 0 });
    const match = start(game);
    const recorder = new Recorder(match.sim);
    match.sim.world.add("baton", { x: 40, label: "near" });
    match.sim.world.add("baton", { x: 400, label: "far" });
    run(match, recorder, 1);
    const { scenes } = await watch(await fileOf(recorder, match), game);

    expect(
      scenes
        .at(0, 0)
        .all("baton")
        .map(({ label }) => label),
    ).toEqual(["near"]);
  });

  test("does not change the match", () => {
    const [plain, recorded] = [start(relay()), start(relay())];
    mash(plain, 1, 900);
    run(recorded, new Recorder(recorded.sim), 15);
    expect(fingerprint(recorded)).toBe(fingerprint(plain));
  });

  test("costs a large grid only the cells that change", async () => {
    const globals = { ...FIELDS.globals, map: grid(int(0, 255), 256, 256) };
    const game = relay({ fields: { ...FIELDS, globals } });
    const match = start(game);
    const { map } = match.sim.world.globals;
    const recorder = new Recorder(match.sim);
    mash(match, 1, 598, () => {
      map.set(match.sim.tick % 256, (match.sim.tick * 7) % 251, 1 + (match.sim.tick % 255));
      recorder.record();
    });
    const file = await fileOf(recorder, match);
    const { replay, scenes } = await watch(file, game);

    expect(file.length).toBeLessThan(5000);
    expect(JSON.stringify(scenes.at(replay.ms, 0).globals.map)).toBe(JSON.stringify(map));
  });

  test("in a game of turns, takes someone's going away for no move", async () => {
    const match = start(nim());
    const recorder = new Recorder(match.sim);
    const [seat] = match.sim.seats;
    for (const action of [
      { type: "review" },
      { type: "away", seat: seat.id, away: true },
      { type: "rename", seat: seat.id, name: "Zed" },
      { type: "command", seat: match.sim.world.globals.turn, name: "take", values: { count: 2 } },
    ]) {
      match.apply(action);
      recorder.record();
    }
    const { replay, scenes } = await watch(await fileOf(recorder, match), nim());

    expect(replay.times.map((ms) => scenes.at(ms, 0).globals.stones)).toEqual([21, 19]);
  });

  test("stops at the longest match, and says why", async () => {
    const game = relay({ speed: 0, room: { ...relay().room, tickRate: 1 } });
    const match = start(game);
    const recorder = new Recorder(match.sim);
    run(match, recorder, MAX_MINUTES * 60 + 20);
    const { replay } = await watch(await fileOf(recorder, match), game);

    expect([replay.ms, replay.ending.reason]).toEqual([MAX_MINUTES * 60_000, "too long"]);
    expect(match.sim.witness).toBeUndefined();
  });

  test.each([
    [{ seats: MAX_SEATS }, true],
    [{ seats: MAX_SEATS + 1 }, false],
    [{ replays: false }, false],
    [{ match: undefined }, true],
    [{ match: undefined, interest: { halfWidth: 9, halfHeight: 9 } }, false],
  ])("with %o, recordable is %s", (room, wanted) => {
    expect(recordable(new Ruleset(relay({ room: { ...relay().room, ...room } })))).toBe(wanted);
  });
});

describe("the tail", () => {
  test("is flushed about once a minute, and is kept until that is durable", async () => {
    const match = start(relay(LONG));
    const [recorder, shelf, flushes] = [new Recorder(match.sim), new Shelf(), []];
    for (let second = 1; second <= 190; second++) {
      run(match, recorder, 1);
      if (!recorder.due) continue;
      flushes.push(second);
      // The first attempt is lost.
      if (flushes.length === 1) await recorder.flush();
      else await shelf.take(recorder);
    }
    const { replay } = await watch(await fileOf(recorder, match, shelf), relay());

    expect(flushes).toEqual([61, 62, 121, 181]);
    expect([replay.damaged, replay.ms, longestGap(ticksOf(replay))]).toEqual([false, 189_950, 3]);
  });

  test.each([1, 9.5, 10.01, 59, 60.5, 71])(
    "loses nothing to a kill just after a checkpoint at %s s",
    async (seconds) => {
      let match = start(relay(LONG));
      let recorder = new Recorder(match.sim);
      const shelf = new Shelf();
      run(match, recorder, seconds);
      const saved = structuredClone({ match: match.save(), tail: recorder.save() });
      run(match, recorder, 1.5);
      await shelf.take(recorder);

      match = Match.restore(match.ruleset, saved.match);
      recorder = new Recorder(match.sim, saved.tail);
      run(match, recorder, 15);
      const { replay } = await watch(await fileOf(recorder, match, shelf), relay());

      const ticks = ticksOf(replay);
      expect(ticks).toEqual(ticks.map((_, frame) => ticks[0] + 3 * frame));
      expect(match.sim.tick - ticks.at(-1)).toBeLessThan(3);
      expect(replay.damaged).toBe(false);
    },
  );

  test("goes on after a deploy that changes the fields and the tick rate", async () => {
    const before = start(relay());
    let recorder = new Recorder(before.sim);
    run(before, recorder, 4);
    const runner = { mood: int(3, 9), ...FIELDS.kinds.runner, x: fixed(0, 900, 1 / 4) };
    const changed = relay({
      fields: { ...FIELDS, kinds: { ...FIELDS.kinds, runner } },
      room: { ...relay().room, tickRate: 20 },
    });
    const match = Match.restore(new Ruleset(changed), before.save());
    recorder = new Recorder(match.sim, structuredClone(recorder.save()));
    run(match, recorder, 4);
    const { replay, scenes } = await watch(await fileOf(recorder, match), changed);

    const places = replay.times.map((ms) => scenes.at(ms, 0).all("runner")[0].x);
    expect(new Set(places.slice(1).map((x, i) => x - places[i]))).toEqual(new Set([6, 2]));
    expect([0, replay.ms].map((ms) => scenes.at(ms, 0).tickRate)).toEqual([60, 20]);
    expect(replay.damaged).toBe(false);
    expect(Math.round(replay.ms / 1000)).toBe(8);
  });

  test("can be flushed with no match, and then plays as a replay that was cut off", async () => {
    const match = start(relay());
    const recorder = new Recorder(match.sim);
    run(match, recorder, 12);
    const { bytes, seconds } = await flushTail(structuredClone(recorder.save()));
    const { replay } = await watch(bytes, relay());

    expect([seconds, replay.ms, replay.ending]).toEqual([11.95, 11_950, undefined]);
  });

  test("is refused if it is not one", () => {
    expect(() => new Recorder(start(relay()).sim, { version: 2 })).toThrow(/Expected 1/);
  });
});
