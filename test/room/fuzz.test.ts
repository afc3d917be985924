// Seeded. `FUZZ_RUNS=200000 FUZZ_SEED=7 npx vitest run test/room/fuzz` goes further.

import { describe, expect, test } from "vitest";
import { games } from "../../src/games/index.ts";
import { CheckpointError } from "../../src/match/checkpoint.ts";
import { readCheckpoint, writeCheckpoint } from "../../src/room/stored/checkpoint.ts";
import { readGroup } from "../../src/room/stored/group.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { randomValues } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { WireError } from "../../src/wire/bits.ts";
import { Decoder } from "../../src/wire/decoder.ts";
import { decodeInput, encodeInput } from "../../src/wire/input.ts";
import { hello, rawSocket } from "../support/raw.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 500);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const ODD = [
  null,
  true,
  -1,
  0,
  0.5,
  256,
  2 ** 31,
  2 ** 53,
  -1e308,
  "",
  "__proto__",
  "constructor",
  "\ud800",
  "x".repeat(3000),
  [],
  [[]],
  {},
];

const below = (random, end) => Math.floor(random.next() * end);

/** Cut short, made long, with bits flipped, with a huge count spliced in, or all noise. */
function mangleBytes(bytes, random) {
  const noise = (length) => Array.from({ length }, () => below(random, 256));
  const at = below(random, bytes.length);
  const ways = [
    () => bytes.slice(0, at),
    () => [...bytes, ...noise(random.pick([1, 8, 5000]))],
    () => bytes.map((byte, i) => (i === at ? byte ^ (1 << below(random, 8)) : byte)),
    () => [...bytes.slice(0, at), 0, 0, 0, 128, 255, 255, 255, 255, ...bytes.slice(at)],
    () => noise(below(random, 64)),
  ];
  return Uint8Array.from(random.pick(ways)());
}

/** With one part, at any depth, replaced or left out. */
function mangle(value, random) {
  const keys = typeof value === "object" && value ? Object.keys(value) : [];
  if (keys.length === 0 || random.chance(0.05)) return random.pick(ODD);
  const key = random.pick(keys);
  const copy = value.slice?.() ?? { ...value };
  if (random.chance(0.85)) copy[key] = mangle(copy[key], random);
  else if (Array.isArray(copy)) copy.length = Number(key);
  else if (ArrayBuffer.isView(copy)) return copy.slice(0, Number(key));
  else delete copy[key];
  return copy;
}

/** Any other error fails the test, and so does a run in which nothing, or everything, was refused. */
function fuzz(Refusal, attempt) {
  const random = Random.seeded(SEED);
  let refused = 0;
  for (let run = 0; run < RUNS; run++) {
    try {
      attempt(random);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(RUNS / 20);
  expect(refused).toBeLessThan(RUNS);
}

describe.each(games)("$id", { timeout: 240 * RUNS }, (game) => {
  function played() {
    const room = new VirtualRoom(game, { bots: 3, otherGames: games });
    const player = room.join({ fps: 0 });
    room.play();
    room.run(1000);
    return { room, player, ruleset: room.ruleset };
  }

  test("frames", () => {
    const { room, player, ruleset } = played();
    const messages = [];
    player.onMessage = (data) => messages.push(data);
    player.client.wake();
    room.until(() => messages.length > 8);
    const { seat, tick } = JSON.parse(messages[0]);
    const frames = messages.filter((data) => typeof data !== "string");
    fuzz(WireError, (random) => {
      const decoder = new Decoder(ruleset, seat, tick);
      const bad = below(random, frames.length);
      for (const frame of frames.slice(0, bad)) decoder.apply(frame);
      const [bytes, before] = [mangleBytes(frames[bad], random), decoder.sim.tick];
      try {
        decoder.apply(bytes);
      } finally {
        expect(decoder.sim.tick - before).toBeLessThanOrEqual(ruleset.ticks(10_000));
      }
    });
  });

  test("inputs", () => {
    const { input } = played().ruleset;
    fuzz(WireError, (random) => {
      const cells = input.pack(randomValues(input, random));
      const bytes = encodeInput(input, 7, { tick: 900, seenTick: 890, drawnTick: 880, cells });
      const decoded = decodeInput(input, 7, mangleBytes(bytes, random), 0);
      if (decoded)
        expect(input.pack(input.unpack(decoded.cells)).steps).toEqual(decoded.cells.steps);
    });
  });

  test("checkpoints", () => {
    const { room, ruleset } = played();
    const sound = writeCheckpoint(room.server.room.match, room.server.room.members.all);
    fuzz(CheckpointError, (random) => {
      // Most of what can go wrong is in the rows.
      const stored = random.chance(0.5)
        ? mangle(sound, random)
        : { ...sound, kinds: mangle(sound.kinds, random) };
      const { match, members } = readCheckpoint(ruleset, stored);
      expect(match.sim.globals.id).toBe(0);
      readCheckpoint(ruleset, writeCheckpoint(match, members));
    });
  });

  test("a live room, whose other player notices nothing", () => {
    const { room, player, ruleset } = played();
    const requests = [
      JSON.parse(hello({ name: "Eve", idleMs: 5, watch: false })),
      ...["resync", "wake", "start", "continue", "leave"].map((type) => ({ type })),
      { type: "hidden", hidden: false },
      { type: "rename", name: "Eve" },
      { type: "follow", seat: 256 },
      { type: "watch", watch: false },
      { type: "people", open: true },
      { type: "say", text: "hi" },
      { type: "game", game: game.id, level: ruleset.levelId, settings: { seats: 4 }, bots: 1 },
      { type: "remove", player: "nobody" },
      ...[...ruleset.commands].map(([name, layout]) => ({
        type: "command",
        name,
        values: layout.unpack(layout.blank()),
      })),
    ];
    let raw = { closed: true };
    fuzz(WireError, (random) => {
      player.client.wake();
      if (raw.closed) {
        raw = rawSocket(room);
        raw.send(hello());
      }
      room.run(100);
      const text = JSON.stringify(mangle(random.pick(requests), random));
      const { tick } = room.world;
      const cells = ruleset.input.pack(randomValues(ruleset.input, random));
      const input = encodeInput(ruleset.input, raw.welcome()?.epoch ?? 0, {
        tick,
        seenTick: tick,
        drawnTick: tick,
        cells,
      });
      raw.send(
        random.pick([
          text,
          text,
          text.slice(0, below(random, text.length)),
          mangleBytes(input, random),
        ]),
      );
      if (raw.closed) throw new WireError(raw.closed.reason);
    });
    expect([player.client.status.state, player.client.mismatches]).toEqual(["playing", 0]);
  });
});

test("a stored group that is damaged opens empty", () => {
  const sound = {
    version: 1,
    chat: [{ id: 1, player: "p", name: "Ann", text: "hi" }],
    barred: ["q"],
  };
  const isText = (value) => typeof value === "string";
  const isLine = (line) =>
    typeof line?.id === "number" && [line.player, line.name, line.text].every(isText);
  const isListOf = (list, fits) => Array.isArray(list) && list.every(fits);
  fuzz(WireError, (random) => {
    const stored = mangle(sound, random);
    const whole =
      stored?.version === 1 && isListOf(stored.chat, isLine) && isListOf(stored.barred, isText);
    expect(readGroup(stored)).toEqual(whole ? stored : { chat: [], barred: [] });
    if (!whole) throw new WireError("It was not kept.");
  });
});
