import { expect, onTestFinished, test, vi } from "vitest";
import { loadConfig } from "../../src/sim/define/config.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { choice, defineGame, fixed, int, schema, serverOnly, text } from "../../src/sim/index.ts";
import { contract } from "../../src/testing/contract.ts";
import { mash, startedMatch } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

function faulty({ move = () => {}, touch = () => {}, room = {}, ...hooks }) {
  const crab = {
    x: fixed(0, 100),
    y: fixed(0, 100),
    mood: choice(["calm", "cross"]),
    secret: serverOnly(int(0, 9)),
  };
  return defineGame({
    id: "beach",
    name: "Beach",
    room: { seats: 2, ...room },
    fields: { avatar: "crab", input: {}, globals: { tide: int(0, 3) }, kinds: { crab, hole: {} } },
    kinds: { crab: { move, radius: 5, touch: { crab: touch } } },
    spawn: () => ({ secret: 3 }),
    control() {},
    ...hooks,
  });
}

const atTick5 = (change) => (world) => world.tick === 5 && change(world.all("crab")[0], world);
const DIFFERS = "beach: crab.x came out differently when `move` was run twice";
const UNFORESEEN = "beach: crab.y came out differently when `control` was run twice";
let calls = 0;

test.each([
  [
    { rules: atTick5((crab) => Object.assign(crab, { y: 0 / 0 })) },
    "beach: crab.y was given NaN, at tick 5.",
  ],
  [
    { rules: atTick5((crab) => Object.assign(crab, { x: 250 })) },
    "beach: crab.x was given 250, outside its range of 0 to 100, at tick 5.",
  ],
  [
    { rules: atTick5((crab) => Object.assign(crab, { mood: "sad" })) },
    'beach: crab.mood was given "sad", which is not one of calm, cross, at tick 5.',
  ],
  [
    { rules: atTick5((_, { globals }) => globals.tide--) },
    "beach: globals.tide was given -1, outside its range of 0 to 3, at tick 5.",
  ],
  [
    { spawn: () => ({ x: -4 }) },
    "beach: crab.x was given -4, outside its range of 0 to 100, at tick 1.",
  ],
  [{ move: (crab) => Object.assign(crab, { x: Math.random() * 100 }) }, DIFFERS],
  [{ move: (crab) => Object.assign(crab, { x: calls++ % 100 }) }, DIFFERS],
  [{ move: (crab) => Object.assign(crab, { x: crab.secret }) }, DIFFERS],
  [{ control: (crab) => Object.assign(crab, { y: crab.secret }) }, UNFORESEEN],
  [{ control: (crab) => Object.assign(crab, { y: Math.random() * 100 }) }, UNFORESEEN],
  [
    { control: (crab, _, world) => crab.secret && world.add("hole", {}) },
    "beach: hole.exists came out differently when `control`",
  ],
  [
    { move: (crab) => Object.assign(crab, { x: Math.sin(1) }) },
    "beach: Math.sin was called in the `move` of crab",
  ],
  [{ touch: () => Math.hypot(3, 4) }, "Math.hypot was called in the `touch` of crab and crab"],
  [{ control: () => Math.atan2(3, 4) }, "beach: Math.atan2 was called in `control`"],
])("an author's mistake is named with its game, kind, field and tick: %#", (hooks, message) => {
  const room = new VirtualRoom(faulty(hooks));
  expect(() => {
    room.join();
    room.join();
    room.run(500);
  }).toThrow(message);
});

test("outside development the value is clamped and the match goes on", () => {
  const match = startedMatch(
    new Ruleset(faulty({ rules: atTick5((crab) => Object.assign(crab, { x: 250, y: 0 / 0 })) })),
    1,
    1,
    0,
  );
  mash(match, 1, 10);
  expect(match.sim.world.all("crab")[0]).toMatchObject({ x: 100, y: 0 });
});

test("hooks that only the server runs may use any maths, and `Math` is left as it was", () => {
  const { sin } = Math;
  const room = new VirtualRoom(
    faulty({ rules: () => Math.sin(1), bot: () => ({ x: Math.sin(1) }) }),
    { bots: 1 },
  );
  room.join();
  room.run(200);
  expect(Math.sin).toBe(sin);
});

test.each([
  [{ tickRate: 0 }, "room.tickRate must be from 1 to 1000, not 0"],
  [{ frameRate: Number.NaN }, "room.frameRate must be more than 0, not NaN"],
  [{ seats: 2.5 }, "room.seats must be a whole number from 1, not 2.5"],
  [{ humans: 0 }, "room.humans must be a whole number from 1, not 0"],
  [{ away: "bot" }, 'room.away is "bot", but the game has no `bot`'],
  [{ bots: 1 }, "room.bots is 1, but the game has no `bot`"],
  [{ match: { minPlayers: 3 } }, "room.match.minPlayers is 3, but only 2 can play"],
  [{ match: { countdownMs: -1 } }, "room.match.countdownMs must be 0 or more"],
  [{ interest: { halfWidth: 0, halfHeight: 9 } }, "room.interest.halfWidth must be more than 0"],
])("the setting %j is named in a test, and stops no deployed game", (room, message) => {
  expect(() => new VirtualRoom(faulty({ room }))).toThrow(message);
  expect(() => new Ruleset(faulty({ room }))).not.toThrow();
});

test("an id that starts with a digit is told so", () => {
  expect(() => loadConfig(schema.table(schema.toggle()), { "1-1": true })).toThrow(
    "config.1-1 must be named with a letter first",
  );
  expect(() => faulty({ id: "2048" })).toThrow("is a lower-case letter, and then");
});

test.each([
  [10, ["is 4, and hid 6 of the 10 entities in a player's view (crab)"]],
  [4, []],
])(
  "of %i entities in view, those that maxEntities hides are warned of once",
  (inView, warnings) => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const interest = { halfWidth: 20, halfHeight: 20, closingSpeed: 100, maxEntities: 4 };
    const room = new VirtualRoom(faulty({ room: { interest } }));
    room.join();
    room.run(100);
    for (let x = 1; x < inView; x++) room.world.add("crab", { x });
    for (let x = 40; x < 50; x++) room.world.add("crab", { x });
    room.run(500);
    expect(warn.mock.calls.flat()).toEqual(warnings.map((text) => expect.stringContaining(text)));
  },
);

/** What the contract's clauses have against a game. */
function complaints(game) {
  return contract(game).flatMap(({ run }) => {
    try {
      run();
      return [];
    } catch (error) {
      return error.message;
    }
  });
}

test("the contract passes a game in which nothing moves", () => {
  expect(complaints(faulty({}))).toEqual([]);
});

test("the contract names the fields in which a prediction was wrong", () => {
  const rules = (world) => {
    for (const crab of world.all("crab")) crab.y = Math.floor(world.tick / 100) % 2;
  };
  expect(complaints(faulty({ rules }))).toEqual([
    expect.stringMatching(/^A lone player was corrected at tick \d+: crab.y from 0 to 1.$/),
  ]);
});

test("the contract tries real text in commands", () => {
  const game = faulty({ commands: { say: (_, { line }) => decodeURIComponent(line) } });
  const fields = { ...game.fields, commands: { say: { line: text(20) } } };
  expect(complaints({ ...game, fields })).toContain("URI malformed");
});

test("the contract tries shots from the past, when their targets were not there yet", () => {
  const rules = (world) => {
    for (const crab of world.all("crab")) crab.x = world.asSeenBy(crab.owner, crab).x;
  };
  const game = faulty({ rules, kinds: { crab: { sharp: true } } });
  const { run } = contract(game).find(({ title }) => title.includes("any input"));
  expect(run).toThrow(TypeError);
});
