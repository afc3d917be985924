import { describe, expect, test } from "vitest";
import { spacewar } from "../../../src/games/spacewar/index.ts";
import { radarCounts } from "../../../src/games/spacewar/radar.ts";
import { ammoIn } from "../../../src/games/spacewar/weapons.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import { startedMatch } from "../../../src/testing/scripted.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { apart, defaults, duel, fire, put, speedOf } from "./support.ts";

const { torpedo, mine } = defaults.weapons;
const [planet] = defaults.levels.planet.planets;

describe("a ship", () => {
  test.each(Object.entries(defaults.ships))(
    "%s turns, gains speed and tops out as configured",
    (model, spec) => {
      const { room, world, ann, ships } = duel();
      const ship = put(ships[0], { model, y: 1500 });
      const rateOf = (input, read) => {
        ann.press(input);
        room.until(() => ship.turn !== 0 || ship.thrust);
        const [from, tick] = [read(), world.tick];
        room.run(300);
        return ((read() - from) * 30) / (world.tick - tick);
      };
      expect(rateOf({ thrust: true }, () => speedOf(ship)) / spec.acceleration).toBeCloseTo(1, 2);
      room.run(2000);
      expect(speedOf(ship)).toBeCloseTo(spec.topSpeed, 0);
      ann.press({});
      room.run(300);
      const degrees = rateOf({ turn: 1 }, () => (ship.heading * 180) / Math.PI);
      expect(degrees / spec.turnDegreesPerSecond).toBeCloseTo(1, 1);
    },
  );

  test("the three differ in speed, turning, acceleration, shield and weapons", () => {
    const all = Object.values(defaults.ships);
    for (const key of ["topSpeed", "turnDegreesPerSecond", "acceleration", "shield"])
      expect(new Set(all.map((ship) => ship[key])).size).toBe(3);
    expect(new Set(all.map(({ primary, secondary }) => primary + secondary)).size).toBe(3);
  });

  test("coasts with no drag, whichever way it points", () => {
    const { room, ann, ships } = duel();
    put(ships[0], { vx: 1, vy: 2 });
    ann.press({ turn: -1 });
    room.run(10_000);
    expect(ships[0]).toMatchObject({ vx: 1, vy: 2, x: 700, y: 1000 });
  });

  test.each([
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ])("is turned back unharmed by the edge at %i, %i", (x, y) => {
    const { room, ships } = duel();
    const ship = put(ships[0], { x: 1800 + 1700 * x, y: 1800 + 1700 * y, vx: 9 * x, vy: 9 * y });
    room.run(1000);
    expect(ship.vx * x + ship.vy * y).toBeLessThan(0);
    expect(ship.shield).toBe(100);
  });
});

describe("a shot", () => {
  test("inherits the ship's velocity: a torpedo leaves ahead and a mine astern", () => {
    const { room, ann, ships } = duel();
    put(ships[0], { y: 1000, vx: 2, vy: 3 });
    expect(fire(room, ann)).toMatchObject({ weapon: "torpedo", vx: 2 + torpedo.speed / 30, vy: 3 });
    expect(fire(room, ann, "secondary")).toMatchObject({
      weapon: "mine",
      vx: 2 - mine.speed / 30,
      vy: 3,
    });
  });

  test("drains the shield and knocks the ship off course, once", () => {
    const { room, ann, ships } = duel();
    const shot = fire(room, ann);
    room.run(2000);
    expect(shot.exists).toBe(false);
    expect(ships.map(({ shield }) => shield)).toEqual([100, 100 - torpedo.damage]);
    expect(ships[1].vx * 30).toBeCloseTo(torpedo.impact, 0);
  });

  test.each([
    [-1, 75],
    [1, 100],
  ])("passing %i from its hit radius leaves a shield of %i", (gap, shield) => {
    const { room, ann, ships } = duel();
    ships[1].y += defaults.ships.lancer.radius + torpedo.hitRadius + gap;
    fire(room, ann);
    room.run(2000);
    expect(ships[1].shield).toBe(shield);
  });

  test("is harmless until it is armed", () => {
    const { room, world, ships } = duel();
    world.add("shot", { x: ships[1].x, y: ships[1].y, weapon: "mine", firedAt: world.tick });
    room.run(mine.armingMs - 70);
    expect(ships[1].shield).toBe(100);
    room.run(140);
    expect(ships[1].shield).toBe(100 - mine.damage);
  });

  test("lasts for its lifetime", () => {
    const { room, world, ann, ships } = duel();
    ships[0].y = 1000;
    const shot = fire(room, ann);
    room.until(() => !shot.exists);
    expect(world.tick - shot.firedAt).toBe(world.ticks(torpedo.lifetimeMs));
  });

  test.each([
    [true, 50],
    [false, 100],
  ])("with ownShotsHurt %s leaves its owner at %i", (ownShotsHurt, shield) => {
    const { room, ann, ships } = duel({ settings: { ownShotsHurt } });
    const shot = fire(room, ann, "secondary");
    room.run(1500);
    put(ships[0], { x: shot.x, y: shot.y });
    room.run(100);
    expect(ships[0].shield).toBe(shield);
  });

  test("uses ammunition, which comes back slowly and is seen by its owner alone", () => {
    const { room, world, ann, bob, ships } = duel({
      config: { weapons: { torpedo: { reloadMs: 10_000 } } },
    });
    put(ships[0], { y: 600 });
    const ammo = (ship) => Math.floor(ammoIn("primary", ship, world.config, world.tick));
    const seenBy = ({ client }) => ammo(client.play.confirmed.get(ships[0].id).handle);
    ann.press({ primary: true });
    room.run(4000);
    const fired = world.all("shot").map(({ firedAt }) => firedAt);
    expect(fired).toHaveLength(torpedo.ammo);
    expect(fired[1] - fired[0]).toBe(world.ticks(torpedo.cooldownMs));
    expect([ammo(ships[0]), seenBy(ann), seenBy(bob)]).toEqual([0, 0, torpedo.ammo]);
    ann.press({});
    room.run(7000);
    expect(ammo(ships[0])).toBe(1);
  });
});

describe("a planet", () => {
  test.each([100, 50])(
    "pulls ships and shots by the inverse square, at %i%% gravity",
    (gravityPercent) => {
      const { room, world, ships } = duel({ level: "planet", settings: { gravityPercent } });
      const ship = put(ships[0], { x: planet.x - 2 * planet.radius, y: planet.y });
      const shot = world.add("shot", {
        x: planet.x,
        y: planet.y - 3 * planet.radius,
        firedAt: world.tick,
      });
      const { tick } = world;
      room.until(() => world.tick > tick);
      const surface = (planet.gravity * gravityPercent) / 100 / 900;
      expect(ship.vx).toBeCloseTo(surface / 4, 2);
      expect(shot.vy).toBeCloseTo(surface / 9, 2);
    },
  );

  test("destroys the ships and shots that touch it", () => {
    const { room, world, ships } = duel({ level: "planet", players: 3 });
    put(ships[0], { x: planet.x - 300, y: planet.y });
    const shot = world.add("shot", { x: planet.x + 300, y: planet.y, firedAt: world.tick });
    room.run(2000);
    expect([ships[0].exists, shot.exists, ships[1].exists]).toEqual([false, false, true]);
  });

  test("every ship starts in an orbit that lasts for ten minutes", () => {
    const config = { ...defaults, seats: 16, closing: { ...defaults.closing, afterSeconds: 600 } };
    const match = startedMatch(new Ruleset(spacewar, config, "planet"), 1, 16, 0);
    const ships = match.sim.world.all("ship");
    const radii = ships.map((ship) => apart(ship, planet));
    let drift = 0;
    for (let tick = 0; tick < 600 * 30; tick++) {
      match.step();
      if (tick % 30 === 0)
        drift = Math.max(
          drift,
          ...ships.map((ship, i) => Math.abs(apart(ship, planet) / radii[i] - 1)),
        );
    }
    expect(ships.filter(({ exists }) => exists)).toHaveLength(16);
    expect(drift).toBeLessThan(0.05);
  });
});

describe("a match", () => {
  test("needs two, keeps a pick from the waiting room, and holds still for a 10 s countdown", () => {
    const room = new VirtualRoom(spacewar);
    const ann = room.join();
    ann.client.command("pick", { model: "wasp" });
    room.run(500);
    expect(ann.scene.startable).toBe(false);
    const bob = room.join({ fps: 0 });
    room.until(() => ann.scene.startable);
    ann.client.start();
    room.until(() => ann.scene.you);
    const { x, y } = room.avatarOf(ann);
    const { phaseStart } = room.world;
    ann.press({ thrust: true, primary: true });
    bob.client.command("pick", { model: "bastion" });
    room.run(9000);
    expect(room.avatarOf(ann)).toMatchObject({ model: "wasp", shield: 70, x, y });
    expect(room.avatarOf(bob)).toMatchObject({ model: "bastion", shield: 160 });
    expect(room.world.all("shot")).toEqual([]);
    room.until(() => room.world.phase === "playing");
    expect(room.world.tick - phaseStart).toBe(300);
  });

  test("a ship explodes at zero shield, the dead watch, the last ship wins, and all get a rematch", () => {
    const { room, world, ann, bob, ships, players } = duel({ players: 3, network: { fps: 20 } });
    ships[1].shield = torpedo.damage;
    fire(room, ann);
    room.run(5000);
    expect(bob.events.at(-1)).toMatchObject({ name: "exploded", values: { by: ann.seatId } });
    expect([world.phase, bob.scene.you, room.seatOf(ann).score]).toEqual(["playing", undefined, 1]);
    bob.client.follow(players[2].seatId);
    const late = room.join({ fps: 0 });
    room.run(200);
    expect([bob.scene.focus.id, late.seatId]).toEqual([ships[2].id, 0]);
    ships[2].shield = 0;
    room.run(200);
    expect(world.phase).toBe("results");
    expect(world.seats.filter(({ outAt }) => outAt === 0)[0].id).toBe(ann.seatId);
    room.play();
    room.run(200);
    expect(world.all("ship")).toHaveLength(4);
  });

  test("is won when the only rival leaves, but not when they are briefly away", () => {
    const { room, world, bob, ships } = duel();
    bob.client.setHidden(true);
    room.run(4000);
    expect([world.phase, ships[1].exists]).toEqual(["playing", true]);
    bob.client.leave();
    room.run(200);
    expect(world.phase).toBe("results");
  });

  test("the closing boundary drains those outside it, and ends a match in which nobody fights", () => {
    const { room, world, ships } = duel({ players: 3, config: { closing: defaults.closing } });
    put(ships[1], { x: 1800, y: 1800 });
    put(ships[2], { x: 1800, y: 1800 });
    room.until(() => ships[0].shield < 100, 60_000);
    expect(world.tick - world.phaseStart).toBeGreaterThan(30 * 30);
    room.run(2000);
    expect(ships.map(({ shield }) => shield)).toEqual([69, 100, 100]);
    room.until(() => world.phase === "results", 70_000);
    expect(world.all("ship")).toEqual([]);
  });

  test.each(["void", "planet"])(
    "bots on %s mostly die by one another's fire, and hard beats easy",
    (level) => {
      const ticksTo = (skill) => {
        let [ticks, kills] = [0, 0];
        for (let seed = 0; seed < 8; seed++) {
          const match = startedMatch(new Ruleset(spacewar, defaults, level), seed, 0, 4);
          match.apply({ type: "choose", public: false, skill });
          for (; match.phase === "playing"; ticks++) match.step();
          kills += match.sim.world.seats.reduce((sum, { score }) => sum + score, 0);
        }
        expect(kills).toBeGreaterThan(12);
        return ticks;
      };
      expect(ticksTo("hard")).toBeLessThan(ticksTo("easy"));
    },
  );
});

describe("the galaxy", () => {
  test("is endless and 20,000 square, for as many humans as its 2,000 ships unless its owner caps it", () => {
    const numbers = { match: undefined, seats: 2000, humans: 2000, bots: 199, tickRate: 30 };
    expect(new Ruleset(spacewar, defaults, "galaxy")).toMatchObject({
      ...numbers,
      level: { size: 20_000 },
    });
    const config = { galaxy: { ships: 5, humans: 2 } };
    const room = new VirtualRoom(spacewar, { level: "galaxy", config, bots: 199 });
    const seated = [1, 2, 3].map(() => room.join({ fps: 0 }).seatId !== 0);
    expect([seated, room.world.seats.length]).toEqual([[true, true, false], 5]);
    expect(() => new VirtualRoom(spacewar, { settings: config })).toThrow("not an adjustable");
  });

  test("respawns a ship after a pause, as the model picked meanwhile", () => {
    const { room, world, ann, ships } = duel({ level: "galaxy" });
    ann.client.command("pick", { model: "wasp" });
    room.run(200);
    expect(ships[0].model).toBe("lancer");
    ships[0].shield = 0;
    room.run(defaults.galaxy.respawnMs - 100);
    expect(room.seatOf(ann).avatar).toBeUndefined();
    room.run(300);
    expect([world.phase, room.avatarOf(ann).model]).toEqual(["playing", "wasp"]);
  });

  test("tells of far ships only by the radar's counts", () => {
    const { room, ann, ships } = duel({ level: "galaxy", players: 3 });
    for (const ship of ships.slice(1)) put(ship, { x: 19_000, y: 400 });
    room.run(defaults.radar.everyMs + 100);
    const { confirmed } = ann.client.play;
    const counts = radarCounts(confirmed.globals.handle.radar);
    expect(counts).toEqual(Object.assign(new Array(144).fill(0), { 0: 1, 11: 2 }));
    expect(confirmed.get(ships[1].id)).toBeUndefined();
  });
});

test.each([
  [{ ships: { wasp: { primary: "laser" } } }, "ships.wasp.primary must be one of torpedo"],
  [{ weapons: { mine: { armingMs: 500, lifetimeMs: 400 } } }, "weapons.mine.armingMs must be less"],
  [{ weapons: { mine: { cooldownMs: 50 } } }, "weapons.mine.lifetimeMs must be at most 120 times"],
  [{ levels: { galaxy: { size: 5000 } } }, "levels.galaxy.planets.0 must lie inside"],
])("refuses the config %j", (config, message) => {
  expect(() => new VirtualRoom(spacewar, { config })).toThrow(message);
});
