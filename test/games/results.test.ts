import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { games, platformer, soccer, spacewar } from "../../src/games/index.ts";
import { rulesetFor } from "../../src/room/options.ts";
import { readCheckpoint } from "../../src/room/stored/checkpoint.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { FLAT, withMap } from "./platformer/track.ts";

function gather(game, names, options) {
  const room = new VirtualRoom(game, options);
  return [room, ...names.map((name) => room.join({ name, fps: 5 }))];
}

function places(room, viewer) {
  room.until(() => viewer.scene?.result, 30_000);
  return viewer.scene.result.standings.map(({ seat, place }) => `${place} ${seat.name}`);
}

test("SpaceWar places by survival and not by kills, with ties and those who left", () => {
  const names = ["Ann", "Bob", "Cy", "Di"];
  const [room, ann, bob, cy, di] = gather(spacewar, names, { config: { countdownMs: 1000 } });
  room.play();
  room.seatOf(bob).score = 3;
  di.leave();
  room.run(200);
  for (const loser of [bob, cy]) room.avatarOf(loser).shield = 0;
  room.until(() => room.world.phase === "results");
  ann.leave();
  expect(places(room, cy)).toEqual(["1 Ann", "2 Bob", "2 Cy", "4 Di"]);
});

test("a time in the platformer outlasts its runner's seat, and nobody is listed who never ran", () => {
  const config = withMap(FLAT, { race: { afterFirstHumanSeconds: 3 } });
  const [room, ann, bob, cy] = gather(platformer, ["Ann", "Bob", "Cy"], {
    level: "test",
    config,
    bots: 3,
  });
  room.play();
  const home = (seat) => {
    seat.avatar.finished = true;
    room.run(100);
  };
  home(room.world.seats.find(({ bot }) => bot));
  room.join({ name: "Late", fps: 0 });
  home(room.seatOf(ann));
  home(room.seatOf(bob));
  ann.leave();
  bob.client.setWatching(true);
  room.run(100);
  bob.client.setWatching(false);
  room.avatarOf(cy).x += 300;
  room.until(() => room.world.phase === "results");
  expect(places(room, room.join({ name: "Later" }))).toEqual([
    "1 Ada",
    "2 Ann",
    "3 Bob",
    "4 Cy",
    "5 Late",
  ]);
});

test.each([
  [1, ["1 Bob", "1 Di", "2 Ann", "2 Cy"]],
  [0, ["1 Ann", "1 Bob", "1 Cy", "1 Di"]],
])("in Soccer team-mates share a place, with Blue ahead by %i", (blue, expected) => {
  const [room, ann] = gather(soccer, ["Ann", "Bob", "Cy", "Di"]);
  room.play();
  room.run(100);
  room.seatOf(ann).score = 1;
  Object.assign(room.world.globals, { red: 1, blue: 1 + blue, endsAt: room.world.tick });
  expect(places(room, ann)).toEqual(expected);
});

test("Soccer tells only the player whose pick it overrules, and only for a while", () => {
  const [room, ann, bob] = gather(soccer, ["Ann", "Bob"]);
  const told = () => [ann, bob].map(({ scene }) => scene.tick < scene.seat.overruledUntil);
  bob.command("pick", { team: "red" });
  room.play();
  expect([told(), bob.scene.seat.team]).toEqual([[false, true], "blue"]);
  room.run(6000);
  expect(told()).toEqual([false, false]);
});

test.each(["platformer", "soccer", "spacewar"])(
  "a %s room that the release stored in its results has one, with its players and a lasting id",
  (id) => {
    const text = readFileSync(
      new URL(`../formats/d007e0b/rooms/${id}-results.json`, import.meta.url),
      "utf8",
    );
    const { objects } = JSON.parse(text, (_, value) =>
      value?.$undefined ? undefined : value?.$int32 ? Int32Array.from(value.$int32) : value,
    );
    const [{ rows }] = Object.values(objects);
    const game = games.find((each) => each.id === id);
    const { settings, level } = rows.room.options;
    const ruleset = rulesetFor(game, game.config.defaults, settings, level);
    const open = () => readCheckpoint(ruleset, structuredClone(rows.checkpoint)).match;
    const match = open();
    const holders = new Map(rows.checkpoint.members.map(({ seat, player }) => [seat, player]));
    const expected = match.sim.seats.map((seat) => [seat.id, holders.get(seat.id) ?? null]);
    match.apply({ type: "leave", seat: rows.checkpoint.members[0].seat });
    const { standings } = match.result;
    expect(new Map(standings.map(({ seat, player }) => [seat, player]))).toEqual(new Map(expected));
    expect([match.result.id, standings[0].place]).toEqual([open().result.id, 1]);
    expect(match.result.id).toMatch(/^\w{24}$/);
  },
);
