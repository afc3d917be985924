import fc from "fast-check";
import { expect, test } from "vitest";
import { defineGame, fixed, flag, int, ownerOnly, serverOnly, text } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { audit } from "../../src/testing/audit.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const place = { x: fixed(0, 1000), y: fixed(0, 1000) };
const number = int(0, 9999);
const AREA = { halfWidth: 300, halfHeight: 300, maxEntities: 20 };

function spies(interest) {
  return defineGame({
    id: "spies",
    name: "Spies",
    room: { seats: 4, interest },
    fields: {
      avatar: "spy",
      input: { act: flag() },
      globals: { solution: serverOnly(number) },
      seat: { password: ownerOnly(text(8)), suspicion: serverOnly(number) },
      kinds: {
        spy: { ...place, cloaked: flag(), ammo: ownerOnly(number), luck: serverOnly(number) },
        trap: { ...place, cloaked: flag(), charge: number },
      },
      events: {
        shout: { word: number, meaning: ownerOnly(number), truth: serverOnly(number) },
        whisper: { word: number },
        log: { word: number },
      },
    },
    audiences: { whisper: "owner", log: "server" },
    kinds: { spy: { visible: (spy) => !spy.cloaked }, trap: { visible: (trap) => !trap.cloaked } },
    spawn: () => ({ x: 500, y: 500 }),
    control() {},
  });
}

function meeting(interest) {
  const room = new VirtualRoom(spies(interest));
  const [ann, bob, spectator] = [room.join(), room.join(), room.join({ watch: true })];
  for (const player of room.players) audit(player, () => room.server.room.match.sim);
  room.run(200);
  return { room, world: room.world, ann, bob, spectator };
}

const copyOf = (player, { id }) => player.client.play.confirmed.get(id)?.handle;

for (const [title, interest] of [
  ["with no area of interest", undefined],
  ["with an area of interest", AREA],
]) {
  test(`${title}, changing what is hidden changes no byte sent to anyone else`, () => {
    const play = (openSeed, secretSeed) => {
      const { room, world, ann } = meeting(interest);
      const [open, secret] = [Random.seeded(openSeed), Random.seeded(secretSeed, 1)];
      const heard = room.players.map((player) => {
        const messages = [];
        player.onMessage = (data) => messages.push([...data].join());
        return messages;
      });
      const [seat, spy] = [room.seatOf(ann), room.avatarOf(ann)];
      const spot = (random) => ({ x: 50 * random.int(0, 20), y: 50 * random.int(0, 20) });
      const traps = Array.from({ length: 30 }, () => world.add("trap", { cloaked: true }, seat));
      const any = () => secret.int(0, 9999);
      const secrets = [
        () => Object.assign(spy, { ammo: any(), luck: any() }),
        () => Object.assign(seat, { password: `${any()}`, suspicion: any() }),
        () => Object.assign(world.globals, { solution: any() }),
        () => Object.assign(secret.pick(traps), spot(secret), { charge: any() }),
        () => world.emit("shout", secret.pick(traps), { word: any() }),
        () => world.emit(secret.pick(["whisper", "log"]), spy, { word: any() }),
        () => traps.length > 1 && world.remove(traps.pop()),
        () => world.random.next(),
      ];
      for (let step = 0; step < 25; step++) {
        for (let i = 0; i < 3; i++) world.add("trap", spot(open));
        if (open.chance(0.3)) Object.assign(spy, spot(open));
        if (open.chance(0.3))
          world.emit("shout", spy, { word: step, meaning: any(), truth: any() });
        for (let count = secret.int(0, 6); count > 0; count--) secret.pick(secrets)();
        room.run(50);
      }
      return heard;
    };
    fc.assert(
      fc.property(fc.nat(), fc.nat(), (open, secret) => {
        const [[ann, ...others], [annAgain, ...othersAgain]] = [0, 1].map((i) =>
          play(open, secret + i),
        );
        expect(othersAgain).toEqual(others);
        expect(annAgain).not.toEqual(ann);
      }),
      { numRuns: 6, seed: 4 },
    );
  });

  test(`${title}, a field reaches only its audience, on entering and on changing`, () => {
    const { room, world, ann, bob, spectator } = meeting(interest);
    const spy = room.avatarOf(ann);
    const views = () => [ann, bob, spectator].map((player) => copyOf(player, spy));
    Object.assign(spy, { ammo: 7, luck: 9 });
    room.seatOf(ann).password = "tulip";
    world.globals.solution = 5;
    for (let round = 0; round < 2; round++) {
      room.run(200);
      expect(views().map(({ ammo, luck, owner }) => [ammo, luck, owner.password])).toEqual([
        [7, 0, "tulip"],
        [0, 0, ""],
        [0, 0, ""],
      ]);
      expect(ann.scene.globals.solution).toBe(0);
      for (const { client } of room.players) client.wake();
    }
  });

  test(`${title}, an event and each of its fields reach only their audience`, () => {
    const { room, world, ann, bob } = meeting(interest);
    for (const name of ["shout", "whisper", "log"])
      world.emit(name, room.avatarOf(ann), { word: 1, meaning: 2, truth: 3 });
    room.run(300);
    const heard = ({ events }) => events.map(({ name, values }) => [name, values]);
    expect(heard(ann)).toEqual([
      ["shout", { word: 1, meaning: 2, truth: 0 }],
      ["whisper", { word: 1 }],
    ]);
    expect(heard(bob)).toEqual([["shout", { word: 1, meaning: 0, truth: 0 }]]);
  });

  test(`${title}, a hidden entity is held by its owner alone, and arrives whole when shown`, () => {
    const { room, world, ann, bob, spectator } = meeting(interest);
    const trap = world.add("trap", { x: 520, y: 500, cloaked: true }, room.seatOf(ann));
    const charges = (change) => {
      Object.assign(trap, change);
      room.run(100);
      return [ann, bob, spectator].map((player) => copyOf(player, trap)?.charge);
    };
    expect(charges({ charge: 1 })).toEqual([1, undefined, undefined]);
    expect(charges({ cloaked: false })).toEqual([1, 1, 1]);
    expect(charges({ cloaked: true, charge: 2 })).toEqual([2, undefined, undefined]);
  });
}

test("following a hidden avatar does not give away where it is", () => {
  const { room, world, ann, spectator } = meeting(AREA);
  Object.assign(room.avatarOf(ann), { cloaked: true, x: 0, y: 0 });
  const landmark = world.add("trap", { x: 0, y: 0 });
  spectator.client.follow(ann.seatId);
  room.run(200);
  expect(copyOf(spectator, landmark)).toBeUndefined();
  room.avatarOf(ann).cloaked = false;
  room.run(200);
  expect(copyOf(spectator, landmark)).toBeDefined();
});

test.each(["move", "touch", "control"])("an event made in %s keeps to its audience", (hook) => {
  const tell = (here, spy, world) => {
    if (here !== hook || !spy.teller || world.tick % 60 !== 0) return;
    world.emit("shout", spy, { word: 1, meaning: 2, truth: 3 });
    world.emit("whisper", spy);
    world.emit("whisper", null);
    world.emit("log", spy);
  };
  const game = spies();
  const room = new VirtualRoom({
    ...game,
    fields: { ...game.fields, kinds: { spy: { ...place, teller: flag() } } },
    kinds: {
      spy: {
        radius: 10,
        move: (spy, world) => tell("move", spy, world),
        touch: { spy: (a, b, world) => tell("touch", a.teller ? a : b, world) },
      },
    },
    spawn: (seat) => ({ teller: seat.name === "Ann" }),
    control: (spy, _, world) => tell("control", spy, world),
  });
  for (const who of [{ name: "Ann" }, {}, { watch: true }]) room.join({ ...who, roundTripMs: 100 });
  room.run(3000);
  const heard = ({ events }) => [
    ...new Set(events.map((it) => `${it.name} ${!!it.subject} ${Object.values(it.values)}`)),
  ];
  expect(room.players.map(heard)).toEqual([
    ["shout true 1,2,0", "whisper true 0"],
    ["shout true 1,0,0"],
    ["shout true 1,0,0"],
  ]);
});

test("what is for the server, or for an owner who does not exist, is sent to nobody", () => {
  const bytesAfter = (secret) => {
    const { room, world, ann } = meeting();
    const heard = [];
    for (const player of room.players) player.onMessage = (data) => heard.push([...data]);
    const stray = world.add("spy", { ammo: secret });
    room.run(100);
    stray.ammo = 2 * secret;
    world.emit("log", room.avatarOf(ann), { word: secret });
    world.emit("whisper", stray, { word: secret });
    room.run(100);
    return heard;
  };
  expect(bytesAfter(1)).not.toEqual([]);
  expect(bytesAfter(1)).toEqual(bytesAfter(2));
});
