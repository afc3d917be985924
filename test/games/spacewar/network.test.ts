import { expect, test } from "vitest";
import { spacewar } from "../../../src/games/spacewar/index.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { audit } from "../../../src/testing/audit.ts";
import { fingerprint } from "../../../src/testing/scripted.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { framing, halfView, keepingInView } from "../../../web/games/spacewar/camera.ts";
import { playSpacewar } from "../../bench/matches/spacewar.ts";
import { traffic } from "../../bench/traffic.ts";
import { defaults, duel, put } from "./support.ts";

const LAGGY = { roundTripMs: 200, jitterMs: 30, fps: 30 };

test("ships and shots that coast around a planet cost at most 40 B/s", () => {
  const config = { radar: { everyMs: 60_000 }, interest: { halfWidth: 2000, halfHeight: 2000 } };
  const { room, world, ann, ships } = duel({ level: "planet", players: 4, config });
  const orbit = (radius) => ({
    x: 1800 + radius,
    y: 1800,
    vy: Math.sqrt((600 * 140 * 140) / radius) / 30,
  });
  for (const [i, ship] of ships.entries()) put(ship, orbit(600 + 50 * i));
  for (let i = 0; i < 20; i++)
    world.add("shot", { ...orbit(250 + 10 * i), weapon: "mine", firedAt: world.tick });
  const compared = audit(ann, () => room.server.room.match.sim);
  room.run(500);
  const { bytesDown, messagesDown } = traffic(room, 15);
  expect(bytesDown).toBeLessThanOrEqual(40);
  expect(messagesDown).toBeLessThanOrEqual(2.1);
  expect(compared()).toBeGreaterThan(15 * 24);
  expect([world.all("shot").length, ships[0].vy < 0]).toEqual([20, true]);
});

test.each([30, 10])(
  "at 200 ms, top closing speed and %i frames a second, nothing pops in view",
  (framesPerSecond) => {
    const { room, world, ann, ships } = duel({
      level: "galaxy",
      players: 1,
      network: LAGGY,
      config: { framesPerSecond, gravityPercent: 0 },
    });
    const [ship, shot] = [340 / 30, (340 + defaults.weapons.dart.speed) / 30];
    // The furthest that the camera sees from a ship, which may be 15% of the view from its edge.
    const inView = (entity, you) =>
      Math.abs(entity.x - you.x) <= 0.85 * 1440 && Math.abs(entity.y - you.y) <= 0.85 * 810;
    for (const [x, y] of [
      [1, 0],
      [0, 1],
    ]) {
      const start = { x: 1000, y: 1000 };
      put(ships[0], { ...start, model: "wasp", vx: ship * x, vy: ship * y });
      room.run(1000);
      const ahead = (far) => ({ x: start.x + far * x + 200 * y, y: start.y + far * y + 200 * x });
      for (let i = 0; i < 12; i++) {
        world.add("shot", {
          ...ahead(2600 + 53 * i),
          vx: -shot * x,
          vy: -shot * y,
          weapon: "mine",
          firedAt: world.tick,
        });
      }
      const corrections = ann.corrections.length;
      let last = new Map();
      const [shown, popped] = [new Set(), []];
      ann.onScene = ({ entities, you }) => {
        const now = new Map(
          entities
            .filter(({ id }) => id !== you.id)
            .map((entity) => [entity.id, inView(entity, you)]),
        );
        for (const [id, visible] of now) if (visible) shown.add(id);
        for (const [id, visible] of now) if (visible && !last.has(id)) popped.push(id);
        for (const [id, visible] of last) if (visible && !now.has(id)) popped.push(id);
        last = now;
      };
      room.run(5000);
      ann.onScene = undefined;
      expect([shown.size, last.size, popped]).toEqual([12, 0, []]);
      expect(ann.corrections.length).toBe(corrections);
      for (const spent of world.all("shot")) world.remove(spent);
    }
  },
);

test("at 200 ms, in a fight, your own ship is corrected only when it has been hit", () => {
  const config = { levels: { planet: { endless: true } } };
  const room = new VirtualRoom(spacewar, { level: "planet", config, bots: 7, skill: "normal" });
  const ann = room.join(LAGGY);
  room.run(2000);
  playSpacewar(room.clock, (input) => ann.press(input), Random.seeded(1));
  const [hits, sinceHit] = [new Set(), []];
  room.clock.every(10, () => hits.add(room.seatOf(ann).avatar?.hitAt ?? 0));
  ann.onMessage = () => {
    if (ann.corrections.length > sinceHit.length)
      sinceHit.push(room.world.tick - Math.max(...hits));
  };
  room.run(40_000);
  expect(sinceHit.length).toBeGreaterThan(0);
  expect(sinceHit.length).toBeLessThan(hits.size);
  expect(Math.max(...sinceHit)).toBeLessThanOrEqual(room.world.ticks(200));
});

test("a galaxy of 2,000 ships survives a restart, and its player flies on", () => {
  const room = new VirtualRoom(spacewar, { level: "galaxy", bots: 1999 });
  const ann = room.join({ fps: 0 });
  const { seatId } = ann;
  const compared = audit(ann, () => room.server.room.match.sim);
  room.run(1000);
  const saves = room.server.saves.length;
  room.until(() => room.server.saves.length > saves);
  const before = fingerprint(room.server.room.match);
  room.server.restart();
  expect(fingerprint(room.server.room.match)).toBe(before);
  expect(room.world.seats).toHaveLength(2000);
  expect(room.world.all("shot").length).toBeGreaterThan(1000);
  const [rows, tick] = [compared(), room.world.tick];
  room.until(() => room.world.tick > tick + 15);
  expect([ann.seatId, ann.client.status.state]).toEqual([seatId, "playing"]);
  expect(compared()).toBeGreaterThan(rows + 200);
});

test.each([
  [1440, 810],
  [390, 844],
  [844, 390],
  [3440, 1440],
  [1000, 1000],
  [320, 480],
])("a %i × %i screen sees no more than the view, with ships of at least 20 px", (width, height) => {
  const smallest = 2 * defaults.ships.wasp.radius;
  const camera = framing({ x: 0, y: 0 }, { width, height }, smallest);
  const half = halfView(camera);
  expect(half.x).toBeLessThan(720.001);
  expect(half.y).toBeLessThan(405.001);
  expect((smallest * width) / camera.width).toBeGreaterThan(19.999);
});

test("the camera moves only when the ship is within 15% of its edge", () => {
  const screen = { width: 1440, height: 810 };
  const camera = framing({ x: 0, y: 0 }, screen, 40);
  expect(keepingInView(camera, { x: 503, y: -283 }, screen)).toMatchObject({ x: 0, y: 0 });
  const { x, y } = keepingInView(camera, { x: 514, y: -293.5 }, screen);
  expect([x, y]).toEqual([expect.closeTo(10), expect.closeTo(-10)]);
});
