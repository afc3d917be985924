import { expect, test } from "vitest";
import { CheckpointError } from "../../src/match/checkpoint.ts";
import { Match } from "../../src/match/match.ts";
import { readCheckpoint } from "../../src/room/stored/checkpoint.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { axis, choice, defineGame, fixed, flag, int, text } from "../../src/sim/index.ts";
import { startedMatch } from "../../src/testing/scripted.ts";

function version(dot, more = {}) {
  return new Ruleset(
    defineGame({
      id: "dots",
      name: "Dots",
      room: { seats: 2 },
      fields: { input: { x: axis() }, avatar: "dot", kinds: { dot, ...more } },
      spawn: () => ({}),
      control() {},
    }),
  );
}

function saved() {
  const dot = {
    x: fixed(0, 800),
    y: fixed(0, 800),
    hp: int(0, 100),
    hue: choice(["red", "blue"]),
    tag: int(0, 9),
    old: flag(),
  };
  const match = startedMatch(version(dot, { relic: { worth: int(0, 9) } }), 1, 1, 0);
  match.step();
  Object.assign(match.sim.world.all("dot")[0], {
    x: 700,
    y: 12.5,
    hp: 90,
    hue: "blue",
    tag: 3,
    old: true,
  });
  match.sim.world.add("relic", { worth: 1 });
  return match.save();
}

test("a checkpoint opens after fields and kinds are added, removed, reordered and re-ranged", () => {
  const dot = {
    mana: int(5, 9),
    hue: choice(["blue", "green", "red"]),
    hp: int(0, 50),
    y: fixed(-9000, 9000),
    x: fixed(0, 400),
    tag: text(8),
  };
  const { sim } = Match.restore(version(dot, { gem: { worth: int(0, 9) } }), saved());
  const row = sim.avatarOf(sim.seats[0].id);
  expect(row.kind.unpack(row)).toMatchObject({
    mana: 5,
    hue: "blue",
    hp: 50,
    y: 12.5,
    x: 400,
    tag: "",
  });
  expect(sim.size).toBe(3);
});

test.each([
  [(it) => ({ ...it, version: 3 }), "version is not valid"],
  [(it) => ({ ...it, game: "other" }), "not this room's"],
  [(it) => ({ ...it, tick: -1 }), "tick is not valid"],
  [
    (it) => ({ ...it, kinds: it.kinds.map((kind) => ({ ...kind, cells: kind.cells.with(0, 0) })) }),
    "impossible id",
  ],
])("one that cannot be trusted is refused with the cause: %#", (damage, cause) => {
  const open = () => Match.restore(version({ x: fixed(0, 9), y: fixed(0, 9) }), damage(saved()));
  expect(open).toThrow(CheckpointError);
  expect(open).toThrow(cause);
});

test("one that seats a player where there is no seat is refused", () => {
  const member = { player: "p", tab: "t", name: "Ann", seat: 4096, watching: false };
  const stored = { ...saved(), members: [{ ...member, hiddenAt: null, droppedAt: null }] };
  expect(() => readCheckpoint(version({ x: fixed(0, 9) }), stored)).toThrow("no such seat");
});

test("a restored match does not hand out the id of something that has gone", () => {
  const ruleset = version({ x: fixed(0, 9) }, { relic: {} });
  const match = startedMatch(ruleset, 1, 1, 0);
  const relic = match.sim.world.add("relic", {});
  match.sim.world.remove(relic);
  const copy = Match.restore(ruleset, match.save());
  expect(copy.sim.world.add("relic", {}).id).toBeGreaterThan(relic.id);
});
