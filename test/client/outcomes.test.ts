// A game that is none of ours, with a cliff to walk off and a prize to snatch.

import { expect, test } from "vitest";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { axis, defineGame, fixed, flag } from "../../src/sim/index.ts";
import { testRoom } from "../../src/testing/index.ts";

const LINE = { roundTripMs: 200, jitterMs: 30 };
const CLIFF = 500;

function walkers({ fall = (me, world) => world.emit("fell", me), meet = () => {}, ...rest } = {}) {
  return defineGame({
    id: "walkers",
    name: "Walkers",
    room: { seats: 4 },
    fields: {
      avatar: "walker",
      input: { way: axis() },
      kinds: {
        walker: { x: fixed(0, 1000), y: fixed(0, 10), way: axis(), down: flag(), prize: flag() },
      },
      events: { fell: {}, met: {} },
    },
    kinds: {
      walker: {
        foreseen: true,
        radius: 5,
        move(me, world) {
          if (me.down) return;
          me.x += 2 * me.way;
          if (me.x < CLIFF) return;
          me.down = true;
          fall(me, world);
        },
        touch: { walker: meet },
      },
    },
    spawn: (_, world) => (world.tick < 120 ? { x: 100 * world.seats.length } : undefined),
    control(me, { way }) {
      me.way = way;
    },
    ...rest,
  });
}

/** Ann walks right until her own screen has her at `stopAt`. Bob stands at `bobAt`, and watches. */
function walk(game, stopAt, bobAt = 0, line = LINE) {
  const room = testRoom(game);
  const [ann, bob] = [room.join(LINE), room.join(line)];
  room.run(1000);
  Object.assign(room.avatarOf(ann), { x: 300, prize: false });
  Object.assign(room.avatarOf(bob), { x: bobAt, prize: true });
  room.run(1500);
  bob.corrections.length = 0;
  const [annSaw, bobSaw] = [ann.witness(), bob.witness()];
  ann.press({ way: 1 });
  room.until(() => !ann.scene.you || ann.scene.you.x >= stopAt);
  const early = { ann: ann.events.length, bob: bob.events.length };
  ann.press({});
  room.run(3000);
  return { room, ann, bob, annSaw, bobSaw, early };
}

const NOTHING = { shown: 0, untrue: 0, missed: 0 };
const ONCE = { shown: 1, untrue: 0, missed: 0 };
const WRONGLY = { shown: 1, untrue: 1, missed: 0 };

test("a witness counts the fall of one who stopped short, unless the game calls it an outcome", () => {
  const guessed = walk(walkers(), CLIFF - 8).bobSaw;
  expect([guessed.tally("fell"), guessed.tally("walker.down")]).toEqual([WRONGLY, WRONGLY]);
  expect(guessed.tally("fell", "mine")).toEqual(NOTHING);
  const awaited = walk(walkers({ outcomes: ["fell"] }), CLIFF - 8).bobSaw;
  expect([awaited.tally("fell"), awaited.tally("walker.down")]).toEqual([NOTHING, NOTHING]);
});

test("your own fall is shown at once, and another's as soon as the room has run it", () => {
  const room = testRoom(walkers({ outcomes: ["fell"] }));
  const [ann, bob] = [room.join(LINE), room.join(LINE)];
  for (const start of [400, 431, 457, 470]) {
    ann.press({ way: 1 });
    room.run(1000);
    Object.assign(room.avatarOf(ann), { x: start - 100, down: false });
    Object.assign(room.avatarOf(bob), { x: 0 });
    room.run(400);
    const [annHeard, bobHeard] = [ann.events.length, bob.events.length];
    room.until(() => ann.events.length > annHeard);
    expect(room.avatarOf(ann).down).toBe(false);
    room.until(() => room.avatarOf(ann).down);
    expect(bob.events).toHaveLength(bobHeard);
    // Nothing about it is a surprise, and yet it must not wait for the next checksum.
    room.until(() => bob.events.length > bobHeard, 190);
  }
});

test("with nothing declared, another's avatar is never seen to vanish unless it did", () => {
  const game = walkers({ fall: (me, world) => world.remove(me) });
  expect(walk(game, CLIFF - 8).bobSaw.tally("walker.gone")).toEqual(NOTHING);
  expect(walk(game, CLIFF).bobSaw.tally("walker.gone")).toEqual(ONCE);
});

const byWay = (a, b) => (a.way ? [a, b] : [b, a]);

test.each([
  ["takes a prize", "walker.prize", (taker, other) => ([taker.prize, other.prize] = [true, false])],
  ["removes", "walker.gone", (_, other, world) => world.remove(other)],
  ["carries off", "walker.down", (_, other) => Object.assign(other, { x: 0, down: true })],
])("a touch that %s is shown to nobody until it has happened", (_, fact, effect) => {
  const meet = (a, b, world) => {
    const [taker, other] = byWay(a, b);
    if (!taker.way || taker.prize) return;
    effect(taker, other, world);
    world.emit("met", taker);
  };
  const game = walkers({ meet, outcomes: ["met"] });
  const shortOf = walk(game, 382, 400);
  const through = walk(game, 396, 400);
  for (const name of [fact, "met"]) {
    expect(shortOf.bobSaw.tally(name)).toEqual(NOTHING);
    expect([through.annSaw.tally(name), through.bobSaw.tally(name)]).toEqual([ONCE, ONCE]);
  }
  expect(through.early.ann).toBe(0);
  expect(shortOf.bob.corrections).toEqual([]);
  const unlisted = walk(walkers({ meet }), 382, 400).bobSaw.tally("met");
  expect(unlisted).toEqual(fact === "walker.gone" ? NOTHING : WRONGLY);
});

test("a witness counts a jump for each minute of watching", () => {
  const { room, ann, bob } = walk(walkers(), 400);
  ann.press({ way: -1 });
  room.run(500);
  const seen = bob.witness();
  room.run(500);
  expect(seen.jumpsPerMinute).toBe(0);
  room.avatarOf(ann).x += 150;
  room.run(1000);
  expect(seen.jumpsPerMinute).toBeCloseTo(60 / 1.5, -1);
});

test("a witness allows for the time that news takes on a slow line", () => {
  const slow = { roundTripMs: 700, jitterMs: 30 };
  expect(walk(walkers({ outcomes: ["fell"] }), CLIFF, 0, slow).bobSaw.tally("fell")).toEqual(ONCE);
  expect(walk(walkers(), CLIFF - 8, 0, slow).bobSaw.tally("fell")).toEqual(WRONGLY);
});

test("a witness refuses a name that it could never count", () => {
  const { bobSaw } = walk(walkers(), 400);
  for (const name of ["fel", "walker.x", "runner.gone"])
    expect(() => bobSaw.tally(name)).toThrow(`no "${name}" to tally. There is: fell, met,`);
});

test("an outcome that is no event is refused by name", () => {
  expect(() => new Ruleset(walkers({ outcomes: ["fel"] }))).toThrow('no event named "fel"');
});
