import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteReader, ByteWriter, join, ReplayError } from "../../src/replay/bytes.ts";
import { fromData, toData } from "../../src/replay/data.ts";
import { checksum, HEADER, readFile, writeChunk } from "../../src/replay/file.ts";
import { MAX_LEVEL_VALUES } from "../../src/replay/limits.ts";
import { readReplay } from "../../src/replay/reader.ts";
import { readSeries, writeSeries } from "../../src/replay/series.ts";
import { MAX_TICK } from "../../src/sim/define/fields.ts";
import { choice, fixed, grid, int, list, text } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { FIELDS, relay } from "./relay.ts";
import { watch } from "./support.ts";

/** Version 1: two runners, four laps, two chunks. It must never be made again. */
const SAMPLE = new Uint8Array(readFileSync(new URL("../formats/replay-1.bin", import.meta.url)));
const SECOND_CHUNK = 8 + new DataView(SAMPLE.buffer).getUint32(4, true);

const framesOf = (replay) => replay.times.map((_, frame) => replay.frame(frame));
const describeFrame = ({ tick, rows }) => `${tick} ${rows.map(({ values }) => values)}`;

describe("the sample replay", () => {
  test("is as it was first written", () => {
    expect(createHash("sha256").update(SAMPLE).digest("hex")).toBe(
      "50edd308a75638d5d144f33485d97df734d216b573ce09e2d465c2f6bced05ea",
    );
  });

  test("opens whole", async () => {
    const { replay, scenes, playback } = await watch(SAMPLE, relay());
    const events = [];
    while (playback.playing) {
      playback.advance(100);
      events.push(...playback.scene().events);
    }
    const { globals, seats, phase, result } = playback.scene();

    expect([replay.damaged, replay.ending.reason, phase]).toEqual([false, "finished", "results"]);
    expect(replay.scores.map(({ frame }) => Math.round(replay.times[frame] / 1000))).toEqual([
      6, 12, 18, 23,
    ]);
    expect(scenes.at(1000, 0).all("runner")[1]).toMatchObject({ x: 122, y: 100, shoes: "spiked" });
    expect(events.map(({ name, values, subject }) => [name, values.number ?? subject.y])).toEqual(
      [1, 2, 3, 4].flatMap((lap) => [["lap", lap], ...(lap < 4 ? [["dropped", 210]] : [])]),
    );
    expect(globals.floor.get(3, 1)).toEqual({ paint: "blue", by: seats[0].id });
    expect(globals.log.map(({ who, at }) => `${who} ${at}`)).toEqual([
      "Player 1 701",
      "Player 1 1051",
      "Player 1 1401",
    ]);
    expect(seats[1].motto).toBe("名 \ud83d go");
    expect(result.standings.map(({ seat, place }) => [seat.name, seat.score, place])).toEqual([
      ["Player 1", 4, 1],
      ["Player 2", 0, 2],
    ]);
  });

  test("plays as it was after its game's speed, fields and level have changed", async () => {
    const changed = relay({
      speed: 7,
      room: { ...relay().room, tickRate: 30 },
      levels: () => ({ oval: { length: 50, wind: 3, flags: [{ x: 1, tall: true }] } }),
      kinds: {},
      fields: {
        ...FIELDS,
        globals: {
          floor: grid({ wet: int(2, 5), paint: choice(["blue", "bare"]) }, 2, 2),
          log: list({ who: text(3) }, 1),
        },
        seat: { motto: int(7, 9) },
        kinds: {
          runner: {
            shoes: choice(["spiked", "bare"]),
            y: int(0, 400),
            x: fixed(0, 50, 1),
            hat: int(1, 3),
          },
        },
        events: { lap: { number: int(0, 2) } },
      },
    });
    const { replay, scenes } = await watch(SAMPLE, changed);
    const scene = scenes.at(1000, 0);
    const { globals, seats } = scenes.at(replay.ms, 0);

    expect(scene.all("runner")[1]).toMatchObject({ x: 122, y: 100, shoes: "spiked", hat: 1 });
    expect(scene.tickRate).toBe(60);
    expect(scene.level).toEqual({
      length: 800,
      wind: 3,
      flags: [100, 700].map((x) => ({ x, tall: true })),
    });
    expect(globals.floor.get(3, 1)).toEqual({ wet: 2, paint: "blue" });
    expect(globals.floor.get(7, 3)).toEqual({ wet: 2, paint: "bare" });
    expect(globals.log).toEqual(Array(3).fill({ who: "Player 1" }));
    expect(seats[0].motto).toBe(7);
    const heard = replay.times.flatMap((_, frame) => scenes.world(frame).events);
    expect(heard.map(({ kind, cells }) => kind.unpack(cells).number)).toEqual([1, 2, 3, 4]);
  });
});

describe("a damaged replay", () => {
  /** What can be read of a file, or nothing if it is refused in plain words. */
  const attempt = (file) =>
    readReplay(file).catch((error) => {
      expect(error).toBeInstanceOf(ReplayError);
    });

  test("that is cut anywhere plays its true beginning, and is not taken for whole", async () => {
    const whole = framesOf(await readReplay(SAMPLE)).map(describeFrame);
    const lengths = new Set();
    for (let end = SAMPLE.length - 1; end >= 0; end -= 13) {
      const replay = await attempt(SAMPLE.subarray(0, end));
      lengths.add(replay?.times.length);
      if (!replay) continue;
      expect(replay.damaged || !replay.ending).toBe(true);
      expect(framesOf(replay).map(describeFrame)).toEqual(whole.slice(0, replay.times.length));
    }
    expect([...lengths]).toEqual([whole.length, 400, 233, 200, undefined]);
  });

  test("that has a byte changed shows only true frames, and says if any are missing", async () => {
    const whole = new Set(framesOf(await readReplay(SAMPLE)).map(describeFrame));
    const random = Random.seeded(1);
    let partial = 0;
    for (let round = 0; round < 150; round++) {
      const file = SAMPLE.slice();
      file[random.int(0, file.length - 1)] ^= random.int(1, 255);
      const replay = await attempt(file);
      if (!replay) continue;
      expect(framesOf(replay).every((frame) => whole.has(describeFrame(frame)))).toBe(true);
      if (replay.times.length === whole.size) continue;
      expect(replay.damaged || !replay.ending).toBe(true);
      partial++;
    }
    expect(partial).toBeGreaterThan(10);
  });

  test("plays on past a stretch that is lost", async () => {
    const { records } = await readFile(SAMPLE);
    const chunks = await Promise.all(records.map((record) => writeChunk([record])));
    // The header, the first segment, and then both copies of the second.
    for (const chunk of chunks.slice(2, 4)) chunk.fill(0x55, 12, 30);
    const replay = await readReplay(join(chunks));

    expect([replay.damaged, replay.ending.reason]).toEqual([true, "finished"]);
    expect(replay.frame(200).tick - replay.frame(199).tick).toBe(603);
    expect(replay.times[200] - replay.times[199]).toBeLessThan(100);
  });

  test("whose checksums have been made to fit is still read without a throw", async () => {
    const { records } = await readFile(SAMPLE);
    const random = Random.seeded(2);
    const outcomes = new Set();
    for (let round = 0; round < 250; round++) {
      const bodies = records.map(({ body }) => body.slice());
      const body = random.pick(bodies);
      for (let left = random.int(1, 4); left > 0; left--) {
        const byte = random.pick([0, 0xff, random.int(0x30, 0x39), random.int(0, 255)]);
        body.fill(
          byte,
          ...[random.int(0, body.length)].flatMap((at) => [at, at + random.int(1, 3)]),
        );
      }
      const header = checksum(bodies[records.findIndex(({ type }) => type === HEADER)]);
      const forged = records.map(({ type }, i) => ({ type, header, body: bodies[i] }));
      const replay = await attempt(await writeChunk(forged));
      for (let frame = 0; frame < replay?.times.length; frame += 50) replay.frame(frame);
      expect(replay?.times.every((ms, i, all) => i === 0 || ms >= all[i - 1]) ?? true).toBe(true);
      outcomes.add(replay?.damaged);
    }
    expect(outcomes).toEqual(new Set([true, false, undefined]));
  });

  test("is told apart from one of a later version", async () => {
    await expect(readReplay(new Uint8Array())).rejects.toThrow("too damaged");
    const later = SAMPLE.slice(0, SECOND_CHUNK).fill(2, 3, 4);
    await expect(readReplay(later)).rejects.toThrow("later version");
  });
});

test("any series comes back exactly", () => {
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer(), fc.constant(MAX_TICK));
  const stretch = fc.tuple(
    value,
    fc.integer({ min: -9, max: 9 }),
    fc.integer({ min: 1, max: 200 }),
  );
  const check = (stretches, base, still) => {
    const values = stretches.flatMap(([from, pace, length]) =>
      Array.from({ length }, (_, i) => from + pace * i),
    );
    const out = new ByteWriter();
    const whole = [...values, ...Array(still).fill(values.at(-1))];
    writeSeries(out, values, base, whole.length);
    const from = new ByteReader(out.finish());
    expect([readSeries(from, whole.length, base), from.remaining]).toEqual([whole, 0]);
  };
  const stretches = fc.array(stretch, { minLength: 1 });
  fc.assert(fc.property(stretches, value, fc.nat(12), check), { seed: 1 });
});

test("a level keeps what JSON cannot, and takes its code from today's", () => {
  class Route {}
  const level = () => ({
    tiles: Uint16Array.of(1, 300),
    doors: new Map([["north", { key: new Set([2]) }]]),
    limit: -Infinity,
    route: new Route(),
    height: (x) => x,
    walls: [{ x: 1 }, { x: 2 }],
  });
  const old = level();
  old.self = old;
  const walls = [{ x: 9, bouncy: true }, { x: 8 }];
  const today = {
    ...level(),
    tiles: Uint16Array.of(7),
    doors: new Map(),
    limit: 0,
    walls,
    self: 1,
  };
  const back = fromData(JSON.parse(JSON.stringify(toData(old))), today);

  expect(back).toEqual({ ...old, height: today.height, self: 1 });
  expect(back.route).toBe(today.route);
});

test("a board whose squares list their neighbours is walked once, and is taken from today's level", () => {
  let reads = 0;
  const board = (name) => {
    const squares = Array.from({ length: 64 }, (_, i) => ({
      x: i % 8,
      y: i >> 3,
      get neighbours() {
        if (++reads > 64) throw new Error("It has been this way before.");
        return squares.filter(({ x, y }) => Math.abs(x - this.x) + Math.abs(y - this.y) === 1);
      },
    }));
    return { name, squares };
  };
  const today = board("new");
  const back = fromData(JSON.parse(JSON.stringify(toData(board("old")))), today);

  expect(back.name).toBe("old");
  expect(back.squares.map((it) => today.squares.indexOf(it))).toEqual([...Array(64).keys()]);
});

test("a level with too much in it to store is refused, without being walked to its end", () => {
  const tiles = new Uint8Array(MAX_LEVEL_VALUES + 1);
  let route = {};
  for (let fork = 0; fork < 60; fork++) route = { left: route, right: route };
  for (const level of [{ tiles }, { route }]) expect(() => toData(level)).toThrow(/too much/);
});
