import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Broadcast } from "../../src/replication/broadcast.ts";
import { LEADERS } from "../../src/replication/interest.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { clamp, defineGame, fixed, int, ownerOnly, serverOnly, tick } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { MAX_ROWS } from "../../src/sim/state/sim.ts";
import { audit } from "../../src/testing/audit.ts";
import { startedMatch } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { Decoder } from "../../src/wire/decoder.ts";

const SIZE = 2000;
const body = { x: fixed(0, SIZE), y: fixed(0, SIZE), vx: fixed(-20, 20), vy: fixed(-20, 20) };

function drift(entity, world) {
  entity.x = clamp(entity.x + entity.vx, 0, SIZE);
  entity.y = clamp(entity.y + entity.vy, 0, SIZE);
  if (entity.endsAt && world.tick >= entity.endsAt) world.remove(entity);
}

/** The area is 300 × 200 to each side once widened, and what is held stays to 315 × 210. */
function drifting({ maxEntities = 1000, frameRate = 30, seats = 8, visible } = {}) {
  const interest = { halfWidth: 200, halfHeight: 100, closingSpeed: 250, maxEntities };
  return defineGame({
    id: "drifting",
    name: "Drifting",
    room: { seats, tickRate: 30, frameRate, interest },
    fields: {
      avatar: "pilot",
      input: { push: int(0, 1) },
      kinds: {
        pilot: { ...body, fuel: ownerOnly(int(0, 99)) },
        rock: { ...body, endsAt: tick(), ore: serverOnly(int(0, 99)) },
        weather: { wind: int(0, 9) },
      },
      events: { ping: { note: int(0, 9999) } },
    },
    kinds: { pilot: { move: drift }, rock: { move: drift, visible } },
    spawn: () => ({ x: 1000, y: 1000 }),
    control() {},
    bot: () => ({}),
  });
}

const holds = (player, { id }) => player.client.play.confirmed.get(id) !== undefined;
const held = (player, ...kinds) =>
  [...player.client.play.confirmed.rows()].filter(({ kind }) => kinds.includes(kind.name));
const ids = (rows) => rows.map(({ id }) => id).sort((a, b) => a - b);

function lone(options) {
  const room = new VirtualRoom(drifting(options));
  const player = room.join();
  room.until(() => player.scene?.you);
  return { room, player, world: room.world };
}

/** The rule, worked out the slow way. */
function expected(entities, centre, focus, before, maxEntities) {
  const remoteness = (entity) => {
    const [dx, dy] = [entity.x - centre.x, entity.y - centre.y];
    return entity === focus ? -1 : (dx * dx + dy * dy) * (before.has(entity.id) ? 0.8 * 0.8 : 1);
  };
  return entities
    .filter(({ id, x, y }) => {
      const [width, height] = before.has(id) ? [315, 210] : [300, 200];
      return Math.abs(x - centre.x) <= width && Math.abs(y - centre.y) <= height;
    })
    .sort((a, b) => remoteness(a) - remoteness(b) || a.id - b.id)
    .slice(0, maxEntities);
}

test("through any spawning, dying and crossing, each client holds exactly what it should", () => {
  const seen = { entered: 0, left: 0, capped: 0, events: 0, compared: 0 };
  const run = (seed, maxEntities, frameRate) => {
    const room = new VirtualRoom(drifting({ maxEntities, frameRate }), { seed, bots: 5 });
    const { world } = room;
    const { sim } = room.server.room.match;
    const random = Random.seeded(seed);
    // Whole tens, so that many entities tie, and many sit just on an edge.
    const anyBody = () => ({
      x: 10 * random.int(50, 150),
      y: 10 * random.int(60, 140),
      vx: 5 * random.int(-2, 2),
      vy: 5 * random.int(-2, 2),
    });
    const players = [1, 2, 3].map(() => room.join({ fps: 5 }));
    room.until(() => players.every(({ scene }) => scene));
    const checks = players.map((player) => {
      const compared = audit(player, () => sim);
      const check = { player, compared, before: new Set(ids(held(player, "pilot", "rock"))) };
      return { ...check, centre: { x: 1000, y: 1000 }, pings: [], mayHear: [], mustHear: [] };
    });
    // An event in every tick means a frame in every slot, each of which is checked as it comes.
    room.clock.every(1000 / 60, () => world.emit("ping", null));
    for (const check of checks) {
      const { player } = check;
      const compare = player.onMessage;
      player.onMessage = (data) => {
        compare(data);
        if (typeof data === "string") return;
        const focus = room.seatOf(player).avatar;
        if (focus) check.centre = { x: focus.x, y: focus.y };
        const all = [...world.all("pilot"), ...world.all("rock")];
        const should = expected(all, check.centre, focus, check.before, maxEntities);
        const now = ids(held(player, "pilot", "rock"));
        expect(now).toEqual(ids(should));
        for (const rock of held(player, "rock")) expect(rock.handle.ore).toBe(0);
        for (const { note, id } of check.pings.splice(0)) {
          if (check.before.has(id) || now.includes(id)) check.mayHear.push(note);
          if (now.includes(id)) check.mustHear.push(note);
        }
        seen.entered += now.filter((id) => !check.before.has(id)).length;
        seen.left += [...check.before].filter((id) => sim.get(id) && !now.includes(id)).length;
        seen.capped += now.length === maxEntities;
        check.before = new Set(now);
      };
    }
    for (let step = 0; step < 60; step++) {
      for (let count = random.int(0, 6); count > 0; count--) {
        const endsAt = world.tick + random.int(1, 90);
        world.add("rock", { ...anyBody(), endsAt, ore: random.int(1, 99) });
      }
      const anyone = () => random.pick([...world.all("pilot"), ...world.all("rock")]);
      Object.assign(anyone(), anyBody());
      anyone().vx = random.between(-20, 20);
      random.pick(world.all("pilot")).fuel = random.int(0, 99);
      const subject = anyone();
      for (const { pings } of checks) pings.push({ note: step, id: subject.id });
      world.emit("ping", subject, { note: step });
      if (random.chance(0.5)) world.remove(anyone());
      room.run(random.between(35, 70));
    }
    room.run(300);
    for (const { player, compared, mayHear, mustHear } of checks) {
      const heard = player.events.filter(({ subject }) => subject).map(({ values }) => values.note);
      expect(mayHear).toEqual(expect.arrayContaining(heard));
      expect(heard).toEqual(expect.arrayContaining(mustHear));
      seen.events += heard.length;
      seen.compared += compared();
    }
  };
  fc.assert(fc.property(fc.nat(), fc.constantFrom(3, 10, 1000), fc.constantFrom(10, 15, 30), run), {
    numRuns: 12,
    seed: 4,
  });
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(100);
});

test("viewers who take turns hold exactly what they should, while rows and seats come and go", () => {
  const seen = { frames: 0, capped: 0, uncapped: 0, hidden: 0, checksums: 0, unowned: 0 };
  // It searches the grid itself, in the middle of the room's own search.
  const shy = (rock, _viewer, world) => world.near("pilot", rock, 60).length === 0;
  const run = (seed, maxEntities, visible) => {
    const ruleset = new Ruleset(drifting({ maxEntities, seats: 200, visible }));
    const match = startedMatch(ruleset, seed, 0, 0);
    const { sim } = match;
    const { world } = sim;
    const random = Random.seeded(seed);
    const anyBody = () => ({
      x: 10 * random.int(0, 200),
      y: 10 * random.int(50, 150),
      vx: 5 * random.int(-2, 2),
      vy: 5 * random.int(-2, 2),
    });
    const sit = () =>
      match.apply({ type: "sit", name: "Ann", player: `${random.int(0, 1e9)}` }).seat;
    const check = (viewer, frame) => {
      const { checksum } = viewer.decoder.apply(frame);
      const holding = (...kinds) =>
        ids([...viewer.decoder.sim.rows()].filter(({ kind }) => kinds.includes(kind.name)));
      const focus = world.seat(viewer.seatId).avatar;
      const should = expected(viewer.shown(), focus, focus, viewer.before, maxEntities);
      expect(holding("pilot", "rock")).toEqual(ids(should));
      const owners = should.filter(({ kind }) => kind === "pilot").map(({ owner }) => owner);
      const seats = new Set([...world.seats.slice(0, LEADERS), ...owners.filter(Boolean)]);
      expect(holding(ruleset.seat.name)).toEqual(ids([...seats]));
      viewer.before = new Set(ids(should));
      seen.frames++;
      seen[should.length === maxEntities ? "capped" : "uncapped"]++;
      seen.checksums += checksum !== undefined;
      seen.unowned += owners.includes(undefined);
    };
    const shown = () => {
      const rocks = world.all("rock").filter((rock) => !visible || visible(rock, undefined, world));
      seen.hidden += world.all("rock").length - rocks.length;
      return [...world.all("pilot"), ...rocks];
    };
    // Enough that they take turns. Only the first few are read.
    const viewers = Array.from({ length: 140 }, (_, i) => {
      const viewer = { seatId: sit(), following: 0, before: new Set(), shown };
      const send = (data) => {
        if (typeof data === "string")
          viewer.decoder = new Decoder(ruleset, viewer.seatId, sim.tick);
        else check(viewer, data);
      };
      return Object.assign(viewer, { socket: { send: i < 6 ? send : () => {} } });
    });
    const visitors = [];
    match.step();
    for (const pilot of world.all("pilot")) Object.assign(pilot, anyBody());
    const broadcast = new Broadcast(sim, 0);
    for (let step = 0; step < 70; step++) {
      broadcast.record();
      match.step();
      for (let count = random.int(0, 20); count > 0; count--)
        world.add("rock", { ...anyBody(), endsAt: world.tick + random.int(1, 40) });
      if (world.all("rock").length > 0) world.remove(random.pick(world.all("rock")));
      Object.assign(random.pick(world.all("pilot")), anyBody(), { fuel: random.int(0, 99) });
      if (random.chance(0.3)) {
        visitors.push(sit());
        // The second is the seat's avatar and goes with it. The first is left with no owner.
        for (const _ of [1, 2]) world.add("pilot", anyBody(), world.seat(visitors.at(-1)));
      }
      if (random.chance(0.2) && visitors.length > 0)
        match.apply({ type: "leave", seat: visitors.shift() });
      // So that no frame is skipped for being empty.
      world.emit("ping", null);
      broadcast.send(viewers);
    }
    expect(broadcast.frameTicks).toBe(3);
  };
  run(1, 25, undefined);
  run(2, 1000, undefined);
  run(3, 12, shy);
  for (const [name, count] of Object.entries(seen)) expect(count, name).toBeGreaterThan(30);
});

test("whatever happens outside the area changes no byte that the viewer gets", () => {
  const bytes = (mischief) => {
    const { room, player, world } = lone();
    const random = Random.seeded(1);
    const frames = [];
    player.onMessage = (data) => frames.push([...data]);
    const add = (x) => world.add("rock", { x, y: random.int(850, 1150), vx: 1 });
    const far = Array.from({ length: 40 }, () => add(100));
    for (let step = 0; step < 20; step++) {
      for (let i = 0; i < 5; i++) add(random.int(750, 1250));
      mischief(far[step], far[step + 20], world);
      room.run(100);
    }
    return frames;
  };
  const quiet = bytes(() => {});
  const busy = bytes((moved, removed, world) => {
    Object.assign(moved, { x: 1900, y: moved.id % SIZE });
    world.emit("ping", moved);
    world.remove(removed);
  });
  expect(quiet.flat().length).toBeGreaterThan(500);
  expect(busy).toEqual(quiet);
});

test("an entity enters at the widened edge, and leaves only a little beyond it", () => {
  const { room, player, world } = lone();
  const rock = world.add("rock", { y: 1000 });
  const heldAt = (x) => {
    rock.x = 1000 + x;
    room.run(100);
    return holds(player, rock);
  };
  expect([301, 300, 315, 316, 301].map(heldAt)).toEqual([false, true, true, false, false]);
});

test("nothing is told of the end of an entity that first jumped out of the area", () => {
  const { room, player, world } = lone();
  const [near, gone] = [1, 2].map(() => world.add("rock", { x: 1050, y: 1000 }));
  room.run(200);
  gone.x = 100;
  for (const rock of [near, gone]) {
    world.emit("ping", rock);
    world.remove(rock);
  }
  room.run(200);
  expect(player.events.map(({ subject }) => subject.id)).toEqual([near.id]);
});

test("an entity with no place is held from anywhere", () => {
  const { room, player, world } = lone();
  const weather = world.add("weather", { wind: 3 });
  room.run(100);
  expect(holds(player, weather)).toBe(true);
});

describe("in a crowd", () => {
  test("a newcomer displaces what is held only by being clearly nearer", () => {
    const { room, player, world } = lone({ maxEntities: 2 });
    const first = world.add("rock", { x: 1100, y: 1000 });
    room.run(100);
    const second = world.add("rock", { x: 1000, y: 1085 });
    room.run(100);
    expect(ids(held(player, "rock"))).toEqual([first.id]);
    second.y = 1075;
    room.run(100);
    expect(ids(held(player, "rock"))).toEqual([second.id]);
  });

  test("a viewer keeps their own avatar when everything is on the very same spot", () => {
    const room = new VirtualRoom(drifting({ maxEntities: 5 }));
    for (let i = 0; i < 60; i++) room.world.add("rock", { x: 1000, y: 1000 });
    const player = room.join();
    room.run(300);
    expect([held(player, "pilot").length, held(player, "rock").length]).toEqual([1, 4]);
  });
});

test("a spectator's area follows the player whom they choose", () => {
  const { room, player, world } = lone();
  const other = room.join();
  const spectator = room.join({ watch: true });
  Object.assign(room.avatarOf(player), { x: 100, y: 100 });
  Object.assign(room.avatarOf(other), { x: 1900, y: 1900 });
  for (const chosen of [player, other]) {
    spectator.client.follow(chosen.seatId);
    room.run(300);
    expect(ids(held(spectator, "pilot"))).toEqual([room.avatarOf(chosen).id]);
    expect(spectator.scene.focus.owner.id).toBe(chosen.seatId);
  }
  // An id that is no seat's shows nothing new.
  spectator.client.follow(world.add("rock", { x: 100, y: 100 }).id);
  room.run(300);
  expect(held(spectator, "rock")).toEqual([]);
});

test("of a big roster a viewer holds the leaders, their own seat and those nearby", () => {
  const room = new VirtualRoom(drifting({ seats: 300 }), { bots: 299 });
  const player = room.join();
  room.run(100);
  const bots = room.world.seats.filter(({ bot }) => bot);
  bots.forEach((seat, i) => {
    seat.score = i + 1;
    if (i > 0) seat.avatar.x = 0;
  });
  room.run(300);
  const seats = [room.seatOf(player), bots[0], ...bots.slice(-LEADERS)];
  expect(ids(player.scene.seats)).toEqual(ids(seats));
  expect(player.scene.seated).toBe(300);
});

test("the send rate drops as a room fills, and comes back as it empties", () => {
  const { room, player, world } = lone({ maxEntities: 3, seats: 1 });
  room.clock.every(1000 / 60, () => world.emit("ping", null));
  const rateWith = (viewers) => {
    while (room.players.length < viewers) room.dial({ fps: 0, watch: true });
    for (const extra of room.players.splice(viewers)) extra.client.leave();
    room.run(300);
    const before = player.client.connection.down.messages;
    room.run(1000);
    return player.client.connection.down.messages - before;
  };
  expect([60, 100, 250, 10].map(rateWith)).toEqual([30, 15, 10, 30]);
  expect(player.client.mismatches).toBe(0);
});

test("a foreseen touch stays exact when the send rate has dropped", () => {
  const bounce = (a, b) => {
    [a.vx, b.vx] = [b.vx + 1, a.vx - 1];
  };
  const game = defineGame({
    id: "marbles",
    name: "Marbles",
    room: { seats: 1, tickRate: 60, frameRate: 60 },
    fields: { avatar: "hand", input: {}, kinds: { hand: {}, marble: body } },
    kinds: { marble: { move: drift, radius: 10, foreseen: true, touch: { marble: bounce } } },
    spawn: () => ({}),
    control() {},
  });
  const room = new VirtualRoom(game);
  const { sim } = room.server.room.match;
  const compared = audit(room.join({ fps: 0 }), () => sim);
  for (let i = 0; i < 110; i++) room.dial({ fps: 0, watch: true });
  room.run(200);
  for (let i = 0; i < 8; i++) {
    for (const x of [500, 505]) room.world.add("marble", { x, y: 100 * i });
    room.run(50);
  }
  expect(sim.frameTicks).toBe(4);
  expect(compared()).toBeGreaterThan(40);
});

test("what avatars fire does not use up the room's entities", () => {
  const game = defineGame({
    id: "hail",
    name: "Hail",
    room: { seats: 100 },
    fields: { avatar: "cloud", input: {}, kinds: { cloud: {}, stone: {} } },
    spawn: () => ({}),
    control: (_me, _input, world) => void world.add("stone", {}),
  });
  const match = startedMatch(new Ruleset(game), 1, 100, 0);
  for (let i = 0; i < 200; i++) match.step();
  expect(match.sim.world.all("stone")).toHaveLength(20_000);
  const fill = () => Array.from({ length: MAX_ROWS }, () => match.sim.world.add("stone", {}));
  expect(fill).toThrow("a room holds at most");
});

test("a search of a big table finds what a rule has just moved, and not where it was", () => {
  const { room, world } = lone();
  const rocks = Array.from({ length: 50 }, (_, i) => world.add("rock", { x: 10 * i, y: 0 }));
  room.run(100);
  expect(world.nearest("rock", { x: 0, y: 0 }, 5)).toBe(rocks[0]);
  rocks[0].y = 1500;
  expect(world.nearest("rock", { x: 0, y: 0 }, 5)).toBeUndefined();
  expect(ids(world.near("rock", { x: 0, y: 1500 }, 5))).toEqual([rocks[0].id]);
});
