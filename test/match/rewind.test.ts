import { expect, test } from "vitest";
import { Match } from "../../src/match/match.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { defineGame, fixed, int } from "../../src/sim/index.ts";
import { startedMatch } from "../../src/testing/scripted.ts";

const pond = (step) =>
  new Ruleset(
    defineGame({
      id: "pond",
      name: "Pond",
      room: { seats: 1 },
      fields: {
        avatar: "hunter",
        input: {},
        kinds: { hunter: {}, duck: { x: fixed(0, 999, step), y: fixed(0, 999), sway: int(0, 9) } },
      },
      kinds: {
        duck: {
          sharp: true,
          move(duck, { tick }) {
            duck.x += 2;
            duck.y = duck.sway * (tick % 7);
          },
        },
      },
      spawn: () => ({}),
      control() {},
    }),
  );

function look(match, rewindTicks) {
  const { world } = match.sim;
  const [seat] = world.seats;
  if (rewindTicks !== undefined) match.step(new Map([[seat.id, { input: {}, rewindTicks }]]));
  return world.all("duck").map((duck) => world.asSeenBy(seat, duck));
}

/** A steady duck, a swaying one, and one that came five ticks ago. */
function hunted() {
  const match = startedMatch(pond(), 1, 1, 0);
  for (const sway of [0, 3]) match.sim.world.add("duck", { sway });
  for (let i = 0; i < 50; i++) {
    if (i === 45) match.sim.world.add("duck", {});
    look(match, 12);
  }
  return match;
}

test.each([0.5, 4, 17.25, 30])(
  "a restored match rewinds by %d ticks as its original does",
  (ago) => {
    const match = hunted();
    match.sim.world.all("duck")[0].x = 500;
    const copy = Match.restore(match.ruleset, structuredClone(match.save()));
    expect(look(copy)).toEqual(look(match));
    const seen = look(copy, ago);
    expect(seen).toEqual(look(match, ago));
    expect(seen.map(Boolean)).toEqual([true, true, ago <= 5]);
    if (ago >= 1) expect(seen[1].x).toBe(2 * (51 - ago));
  },
);

test("nothing is rewound by more than 500 ms", () => {
  expect(look(hunted(), 31)).toEqual(look(hunted(), 30));
});

test("a steady course is saved in eight numbers", () => {
  const match = hunted();
  for (const duck of match.sim.world.all("duck").slice(1)) match.sim.world.remove(duck);
  expect(match.save().rewind.kinds[0].runs).toHaveLength(8);
});

test.each([
  ["has no past", pond(), ({ rewind: _, ...saved }) => ({ ...saved, version: 1 })],
  ["has it in other steps", pond(1), (saved) => saved],
])("after a checkpoint that %s, things are judged where they stood", (_, ruleset, change) => {
  const copy = Match.restore(ruleset, change(hunted().save()));
  expect(look(copy, 20).map(({ x }) => x)).toEqual([100, 100, 10]);
});
