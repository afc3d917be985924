import fc from "fast-check";
import { expect, test } from "vitest";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { defineGame, distance, fixed, overlaps, slide, sweep } from "../../src/sim/index.ts";
import { passesWithin } from "../../src/sim/maths/collision.ts";
import { resolveContacts } from "../../src/sim/state/contacts.ts";
import { Sim } from "../../src/sim/state/sim.ts";
import { move } from "../../src/sim/state/step.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const whole = (min, max) => fc.integer({ min, max });
const point = fc.record({ x: whole(-500, 500), y: whole(-500, 500) });
const BOX = { w: 16, h: 16 };

test("no speed carries a sliding box into or through a thin wall", () => {
  const wall = { x: 0, y: -1e6, w: 2, h: 2e6 };
  fc.assert(
    fc.property(
      whole(-400, -8),
      fc.array(fc.tuple(whole(-9000, 9000), whole(-9000, 9000))),
      (x, steps) => {
        const body = { x, y: 0 };
        for (const [dx, dy] of steps) {
          const { y } = body;
          slide(body, BOX, dx, dy, [wall]);
          expect(body.x).toBeLessThanOrEqual(-8);
          expect(body.y).toBe(y + dy);
        }
      },
    ),
    SEEDED,
  );
});

test("a sweep stops where a box would first overlap", () => {
  const rect = { x: -60, y: -2, w: 120, h: 4 };
  fc.assert(
    fc.property(point, point, (from, { x: dx, y: dy }) => {
      const share = sweep(from, BOX, dx, dy, rect);
      const inside = (t) => overlaps({ x: from.x + dx * t, y: from.y + dy * t }, BOX, rect);
      for (let t = 0; t < (share ?? 1) - 1e-9; t += 1 / 128) expect(inside(t)).toBe(false);
      if (share !== undefined) expect(inside(share + 1e-9)).toBe(true);
    }),
    SEEDED,
  );
});

test("the grid finds just what looking at everything finds", () => {
  const dots = defineGame({
    id: "dots",
    name: "Dots",
    room: { seats: 1 },
    fields: {
      avatar: "dot",
      input: {},
      kinds: { dot: { x: fixed(-500, 500), y: fixed(-500, 500) } },
    },
    spawn: () => undefined,
    control() {},
  });
  const crowd = fc.array(point, { maxLength: 200, size: "max" });
  fc.assert(
    fc.property(crowd, crowd, point, whole(0, 700), (first, later, centre, radius) => {
      const { world } = new Sim(new Ruleset(dots));
      const ids = (entities) => entities.map(({ id }) => id).sort();
      for (const batch of [first, later]) {
        for (const place of batch) world.add("dot", place);
        if (batch.length > 0) world.remove(world.all("dot")[0]);
        const expected = world.all("dot").filter((dot) => distance(centre, dot) <= radius);
        expect(ids(world.near("dot", centre, radius))).toEqual(ids(expected));
        const nearest = world.nearest("dot", centre, radius);
        expect(nearest ? distance(centre, nearest) : Infinity).toBe(
          Math.min(...expected.map((dot) => distance(centre, dot))),
        );
      }
    }),
    { ...SEEDED, numRuns: 60 },
  );
});

test("in a crowd of all sizes and speeds, the bodies that touch are those that trying every pair finds", () => {
  const speed = fixed(-50, 50);
  const fields = {
    x: fixed(-600, 600),
    y: fixed(-600, 600),
    vx: speed,
    vy: speed,
    r: fixed(0, 80),
  };
  const rules = {
    move: (me) => Object.assign(me, { x: me.x + me.vx, y: me.y + me.vy }),
    radius: ({ r }) => r,
  };
  let touched = [];
  const touch = { dart: (ball, dart) => touched.push(`${ball.id} ${dart.id}`) };
  const game = defineGame({
    id: "darts",
    name: "Darts",
    room: { seats: 1 },
    fields: { avatar: "ball", input: {}, kinds: { ball: fields, dart: fields } },
    kinds: { ball: { ...rules, touch }, dart: rules },
    spawn: () => undefined,
    control() {},
  });
  const body = fc.record({
    x: whole(-500, 500),
    y: whole(-500, 500),
    vx: whole(-50, 50),
    vy: whole(-50, 50),
    r: whole(0, 80),
  });
  const crowd = fc.array(body, { minLength: 10, maxLength: 80, size: "max" });
  let contacts = 0;
  fc.assert(
    fc.property(crowd, crowd, fc.boolean(), (balls, darts, onServer) => {
      // Only the server's `move` notes how far each body reaches as it goes.
      const sim = new Sim(new Ruleset(game), onServer ? {} : undefined);
      const [all, flying] = [
        balls.map((values) => sim.world.add("ball", values)),
        darts.map((values) => sim.world.add("dart", values)),
      ];
      const expected = all.flatMap((a) =>
        flying
          .filter((b) => passesWithin(b.x - a.x, b.y - a.y, a.vx - b.vx, a.vy - b.vy, a.r + b.r))
          .map((b) => `${a.id} ${b.id}`),
      );
      touched = [];
      move(sim);
      resolveContacts(sim);
      expect(touched).toEqual(expected);
      contacts += touched.length;
    }),
    { ...SEEDED, numRuns: 40 },
  );
  expect(contacts).toBeGreaterThan(1000);
});
