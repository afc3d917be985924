import { describe, expect, test } from "vitest";
import { Match } from "../../src/match/match.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import {
  axis,
  choice,
  defineGame,
  fixed,
  grid,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
  text,
} from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { audit } from "../../src/testing/audit.ts";
import { contract } from "../../src/testing/contract.ts";
import { startedMatch } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { BitReader } from "../../src/wire/bits.ts";
import { readHeader } from "../../src/wire/frame.ts";

const card = { rank: int(1, 13), suit: choice(["clubs", "hearts"]) };
const TILES = ["floor", "wall"];

/** Walkers who are stopped by walls, and leave a trail. */
function maze({ size = [128, 128], tiles = TILES, held = 5, ...hooks } = {}) {
  return defineGame({
    id: "maze",
    name: "Maze",
    room: { seats: 4 },
    fields: {
      avatar: "walker",
      input: { x: axis() },
      kinds: {
        walker: { x: fixed(0, 31.5), y: fixed(0, 7), dx: axis(), trail: list(int(0, 31), 4) },
        pebble: {},
      },
      globals: {
        map: grid(choice(tiles), ...size),
        deck: serverOnly(list(text(9), 52)),
        marked: list({ pebble: ref() }, 3),
      },
      seat: { hand: ownerOnly(list(card, held)) },
      events: { shown: { cards: list(card, 5) } },
      commands: { show: { cards: list(card, 5) } },
    },
    kinds: {
      walker: {
        move(walker, { globals }) {
          const x = Math.min(Math.max(walker.x + walker.dx / 4, 0), 31);
          if (globals.map.get(x, walker.y) === "wall") return;
          if (Math.floor(x) !== Math.floor(walker.x))
            walker.trail = [Math.floor(x), ...walker.trail.slice(0, 3)];
          walker.x = x;
        },
      },
    },
    start: ({ globals }) => globals.map.fill((x) => (x % 8 === 7 ? "wall" : "floor")),
    spawn: () => ({ x: 1, y: 1 }),
    control(me, input) {
      me.dx = input.x;
    },
    commands: { show: (seat, { cards }, world) => world.emit("shown", seat, { cards }) },
    ...hooks,
  });
}

test.each(contract(maze()))("$title", ({ run }) => run());

test("a walker at 200 ms is never corrected, though the walls ahead are being blown up", () => {
  const room = new VirtualRoom(maze());
  const ann = room.join({ roundTripMs: 200, jitterMs: 30 });
  room.run(1000);
  ann.press({ x: 1 });
  for (const wall of [7, 15]) {
    room.until(() => room.avatarOf(ann).x > wall - 7);
    room.world.globals.map.set(wall, 1, "floor");
  }
  room.run(3000);
  expect([ann.scene.you.x, ann.scene.you.trail]).toEqual([22.75, [22, 21, 20, 19]]);
  expect([ann.corrections, ann.client.mismatches]).toEqual([[], 0]);
});

test("one changed cell of a 128 by 128 grid costs a viewer at most 8 bytes, frame and all", () => {
  const room = new VirtualRoom(maze());
  const ann = room.join({ fps: 0, watch: true });
  room.join({ fps: 0 });
  room.run(1000);
  const random = Random.seeded(1);
  const sizes = [];
  for (let i = 0; i < 200; i++) {
    const [x, y] = [random.int(0, 127), random.int(2, 127)];
    const { map } = room.world.globals;
    const frames = [];
    ann.onMessage = (data) => frames.push(data);
    map.set(x, y, map.get(x, y) === "wall" ? "floor" : "wall");
    room.until(() => ann.client.play.confirmed.world.globals.map.get(x, y) === map.get(x, y));
    // The checksum goes out once a second whatever happens.
    const { checksum } = readHeader(new BitReader(frames.at(-1)));
    sizes.push(frames.at(-1).length - (checksum === undefined ? 0 : 4));
    room.run(random.int(0, 900));
  }
  expect(Math.max(...sizes)).toBeLessThanOrEqual(8);
});

test("a hidden list reaches only its owner, and the server's reaches nobody", () => {
  const played = (secret) => {
    const room = new VirtualRoom(maze());
    const [ann, bob] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
    audit(ann, () => room.server.room.match.sim);
    const heard = [];
    bob.onMessage = (data) => heard.push(data);
    room.seatOf(ann).hand = [{ rank: secret, suit: "hearts" }];
    room.world.globals.deck = Array(secret).fill("ace");
    room.run(2500);
    const { world } = ann.client.play.confirmed;
    expect([world.seat(ann.seatId).hand, world.globals.deck]).toEqual([
      [{ rank: secret, suit: "hearts" }],
      [],
    ]);
    return heard;
  };
  expect(played(3)).toEqual(played(12));
});

test("a list travels in a command and in an event", () => {
  const room = new VirtualRoom(maze());
  const [ann, bob] = [room.join(), room.join()];
  const cards = [
    { rank: 2, suit: "hearts" },
    { rank: 13, suit: "clubs" },
  ];
  ann.command("show", { cards });
  room.until(() => bob.events.length > 0);
  expect(bob.events[0].values.cards).toEqual(cards);
});

test.each([
  [Array(6).fill({ rank: 1 }), /cards.*at most 5/],
  [[{ rank: 1 }, { rank: 14 }], /cards.*\[1\]\.rank/],
  [[{ rank: 1.5 }], /cards.*\[0\]\.rank/],
  [[{ rank: "1" }], /cards.*\[0\]\.rank/],
  [[{ hue: 1 }], /cards.*hue/],
  [[null], /cards.*\[0\]/],
  [{ length: 1 }, /cards/],
  [null, /cards/],
])("a command whose list is %j is refused with the cause", (cards, cause) => {
  const room = new VirtualRoom(maze());
  const ann = room.join();
  ann.command("show", { cards });
  room.run(500);
  expect([ann.refusals, ann.events]).toEqual([[expect.stringMatching(cause)], []]);
});

test("a checkpoint opens after a change of size and of options, with each cell where it was", () => {
  const match = startedMatch(new Ruleset(maze({ size: [32, 4] })), 1, 1, 0);
  match.sim.world.globals.map.set(2, 3, "wall");
  match.sim.world.seats[0].hand = [1, 2, 3].map((rank) => ({ rank }));
  const changed = maze({ size: [9, 6], tiles: ["lava", ...TILES.toReversed()], held: 2 });
  const { world } = Match.restore(new Ruleset(changed), structuredClone(match.save())).sim;
  const rows = world.globals.map.toJSON().map((row) => row.map(([letter]) => letter).join(""));
  expect(rows).toEqual([
    "fffffffwf",
    "fffffffwf",
    "fffffffwf",
    "ffwffffwf",
    "lllllllll",
    "lllllllll",
  ]);
  expect(world.seats[0].hand.map(({ rank }) => rank)).toEqual([1, 2]);
});

test("an id is not used again while a ref in a list holds it", () => {
  const { sim } = startedMatch(new Ruleset(maze()), 1, 1, 0);
  const { world } = sim;
  const idsUsed = () => {
    const used = new Set();
    for (let i = 0; i < 33_000; i++) {
      const pebble = world.add("pebble", {});
      used.add(pebble.id);
      world.remove(pebble);
    }
    return used;
  };
  const first = world.add("pebble", {});
  world.globals.marked = [{ pebble: first.id }];
  world.remove(first);
  expect(idsUsed().has(first.id)).toBe(false);
  world.globals.marked = [];
  expect(idsUsed().has(first.id)).toBe(true);
});

describe("a mistake", () => {
  test.each([
    [({ globals }) => globals.map.set(128, 0, "wall"), "globals.map has no cell at (128, 0)"],
    [({ globals }) => globals.map.get(3, -0.5), "globals.map has no cell at (3, -0.5)"],
    [({ globals }) => globals.map.get(Number.NaN, 0), "globals.map has no cell at (NaN, 0)"],
    [({ globals }) => globals.map.set(1, 2, "mud"), 'globals.map at (1, 2) was given "mud"'],
    [({ globals }) => Object.assign(globals, { map: [[]] }), "a grid of 128 by 128"],
    [
      ({ seats }) => Object.assign(seats[0], { hand: Array(6).fill({}) }),
      "seat.hand was given 6 items, but holds at most 5",
    ],
    [
      ({ seats }) => Object.assign(seats[0], { hand: [{}, { rank: 0 }] }),
      "seat.hand at [1].rank was given 0",
    ],
    [(world) => world.add("walker", { trail: [1, 2, 3, 4, 5] }), "walker.trail was given 5 items"],
  ])("names the field: %s", (slip, message) => {
    const room = new VirtualRoom(maze());
    room.join({ fps: 0 });
    expect(() => slip(room.world)).toThrow(message);
  });

  test("costs a deployed game only what does not fit", () => {
    const { world } = startedMatch(new Ruleset(maze()), 1, 1, 0).sim;
    world.seats[0].hand = [1, 2, 3, 4, 5, 6].map((rank) => ({ rank }));
    world.globals.map.set(135, 0, "floor");
    expect(world.seats[0].hand.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5]);
    expect([world.globals.map.get(7, 1), world.globals.map.get(-1, 1)]).toEqual(["wall", "floor"]);
  });

  test("in changing a list or a record in place is an error, not a change that is lost", () => {
    const [seat] = startedMatch(new Ruleset(maze()), 1, 1, 0).sim.world.seats;
    seat.hand = [{ rank: 1 }];
    expect(() => seat.hand.push({ rank: 2 })).toThrow(TypeError);
    expect(() => Object.assign(seat.hand[0], { rank: 2 })).toThrow(TypeError);
  });

  test.each([
    [() => list(list(int(0, 1), 2), 2), /cannot hold a grid or a list/],
    [() => list({ secret: serverOnly(int(0, 1)) }, 2), /hidden only as a whole/],
    [() => grid(int(0, 1), 2.5, 4), /2.5 by 4 must have a whole size/],
    [() => grid({ a: int(0, 1), b: int(0, 1) }, 256, 256), /65536 values/],
  ])("in a declaration is refused: %s", (declare, cause) => {
    expect(declare).toThrow(cause);
  });
});
