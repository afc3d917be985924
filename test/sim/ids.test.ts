import { expect, test } from "vitest";
import { Departed } from "../../src/match/departed.ts";
import { Match } from "../../src/match/match.ts";
import { CHILDREN, ROOTS, rootOf } from "../../src/sim/define/ids.ts";
import {
  defineGame,
  fixed,
  flag,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
} from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const place = { x: fixed(0, 800), y: fixed(0, 600) };
const game = defineGame({
  id: "ids",
  name: "Ids",
  room: { seats: 4 },
  fields: {
    avatar: "gunner",
    input: { fire: flag() },
    globals: { prize: ref(), secret: serverOnly(ref()) },
    seat: { foe: ref(), foes: list(ref(), 4) },
    kinds: {
      gunner: { ...place, first: ref(), fired: int(0, 9999) },
      shot: { ...place, age: int(0, 9) },
      mine: place,
      chest: { ...place, code: ownerOnly(int(0, 99)), a: ref(), b: ref(), c: ref() },
    },
  },
  kinds: {
    shot: {
      move(me, world) {
        if (++me.age > 3) world.remove(me);
      },
    },
  },
  spawn: () => ({ x: 400, y: 300 }),
  control(me, { fire }, world) {
    if (!fire) return;
    const shot = world.add(me.x === 0 ? "mine" : "shot", {});
    if (me.fired++ === 0) me.first = shot.id;
  },
});

/** Adds and removes entities for as long as it takes the ids to go round. Returns those handed out. */
function lap(world) {
  const ids = new Set();
  for (let i = 0; i < ROOTS; i++) {
    const chest = world.add("chest", {});
    ids.add(chest.id);
    world.remove(chest);
  }
  return ids;
}

function goneId(world) {
  const chest = world.add("chest", {});
  world.remove(chest);
  return chest.id;
}

test("an id is passed over while any ref holds it, across a restart too, and then used again", () => {
  const room = new VirtualRoom(game);
  const [shared, hidden, given] = [1, 2, 3].map(() => goneId(room.world));
  Object.assign(room.world.globals, { prize: shared, secret: hidden });
  room.world.add("chest", { a: given });
  const { match } = room.server.room;
  for (const { world } of [Match.restore(match.ruleset, match.save()).sim, match.sim]) {
    const reused = () => [shared, hidden, given].filter(Set.prototype.has, lap(world));
    expect(reused()).toEqual([]);
    world.globals.prize = 0;
    world.remove(world.all("chest")[0]);
    expect(reused()).toEqual([shared, given]);
    expect(world.globals.secret).toBe(hidden);
  }
});

test("a new entity is not given the id that its own ref holds", () => {
  const { world } = new VirtualRoom(game);
  const next = goneId(world) + CHILDREN;
  expect(world.add("chest", { a: next }).id).not.toBe(next);
});

test("what a player left behind never belongs to a newcomer, nor seems fired by one", () => {
  const room = new VirtualRoom(game);
  room.join({ fps: 0 });
  const ann = room.join();
  room.run(500);
  const left = [ann.seatId, room.avatarOf(ann).id];
  room.world.add("chest", { code: 42 }, room.seatOf(ann));
  room.avatarOf(ann).x = 0;
  ann.press({ fire: true });
  room.until(() => room.world.all("mine").length > 0);
  ann.leave();
  room.until(() => room.world.seats.length === 1);
  expect(left.filter(Set.prototype.has, lap(room.world))).toEqual([]);

  room.server.room.match.sim.lastRoot = rootOf(left[0]) - 1;
  const newcomer = room.join();
  room.run(500);
  expect(newcomer.scene.all("chest").map(({ code, owner }) => [code, owner])).toEqual([
    [0, undefined],
  ]);
});

test("a seat that is kept for a player who has left holds no ids, which may be used meanwhile", () => {
  const room = new VirtualRoom(game);
  const seat = room.seatOf(room.join());
  Object.assign(seat, { foe: seat.id, foes: [seat.id, 0] });
  const departed = new Departed(room.ruleset);
  departed.add(seat.id, seat.$row, "ann");
  const { foe, foes } = departed.take("ann", seat.name).handle;
  expect([foe, foes]).toEqual([0, [0, 0]]);
});

test("a ref to a spent shot never finds a later one, and its shooter predicts every id", () => {
  const room = new VirtualRoom(game);
  const player = room.join({ roundTripMs: 200 });
  room.run(2000);
  const { world } = room;
  const me = room.avatarOf(player);
  const [predicted, real] = [new Map(), new Map()];
  player.onScene = ({ you, entities }) => {
    if (you.fired > 10) expect(entities.map(({ id }) => id)).not.toContain(you.first);
    predicted.set(you.fired, predicted.get(you.fired) ?? you.$spawns);
  };
  player.press({ fire: true });
  room.until(() => me.fired >= 20);
  // Its shooter cannot see this one, and so could not know to pass over it.
  world.globals.secret = me.first + 1;
  room.until(() => {
    real.set(me.fired, me.$spawns);
    expect([me.first, world.globals.secret].map((id) => world.get("shot", id))).toEqual([
      undefined,
      undefined,
    ]);
    return me.fired > 600;
  }, 20_000);
  expect([me.first, world.globals.secret, player.client.mismatches]).toEqual([0, 0, 0]);
  const both = [...real].filter(([fired]) => predicted.has(fired));
  expect(both.length).toBeGreaterThan(250);
  expect(both.filter(([fired, spawns]) => predicted.get(fired) !== spawns)).toEqual([]);
});

test("ids grow longer only when refs hold most of the short ones", () => {
  const room = new VirtualRoom(game);
  const { world } = room;
  const player = room.join({ fps: 0 });
  expect(rootOf(Math.max(...lap(world)))).toBe(ROOTS - 1);
  for (let i = 0; i < 9000; i++)
    world.add("chest", { a: goneId(world), b: goneId(world), c: goneId(world) });
  const last = world.all("chest").at(-1);
  expect(rootOf(last.id)).toBeGreaterThan(ROOTS);
  const found = world
    .all("chest")
    .flatMap(({ a, b, c }) => [a, b, c].filter((id) => world.get("chest", id)));
  expect(found).toEqual([]);
  room.run(100);
  expect(player.client.play.confirmed.get(last.id).handle.c).toBe(last.c);
  const { match } = room.server.room;
  expect(Match.restore(match.ruleset, match.save()).save()).toEqual(match.save());
});
