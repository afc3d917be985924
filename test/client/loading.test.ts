import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { soccer } from "../../src/games/soccer/index.ts";
import { IDLE_MS } from "../../src/room/limits.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualPlayer } from "../../src/testing/player.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

/** Joins as a page does, whose game arrives at `load()`. */
function joinSlowly(room, game, options) {
  let arrive = null;
  const code = new Promise((resolve) => {
    arrive = resolve;
  });
  const player = new VirtualPlayer(
    game,
    room.server.dial(),
    room.clock,
    Random.seeded(7),
    { roundTripMs: 100, ...options },
    () => code,
  );
  const heard = [];
  player.onMessage = (data) => typeof data === "string" && heard.push(data);
  const load = async () => {
    arrive(game);
    await code;
  };
  return {
    player,
    load,
    count: (type) => heard.filter((it) => it.includes(`"type":"${type}"`)).length,
  };
}

test.each([200, 900, 2500])(
  "a game that loads in %i ms plays at once from the first welcome, and is predicted as well",
  async (ms) => {
    const room = new VirtualRoom(arena, { bots: 0 });
    const { player, load, count } = joinSlowly(room, arena);
    room.run(ms);
    await load();
    expect(player.draw().you).toBeDefined();
    player.press({ x: 1 });
    room.run(2000);
    const { mismatches, play } = player.client;
    expect([count("welcome"), mismatches, player.corrections]).toEqual([1, 0, []]);
    expect(Math.abs(play.clocks.roundTripMs - 100)).toBeLessThan(20);
  },
);

test("a player whose game takes so long that they are away, and sent no more, comes to play", async () => {
  const room = new VirtualRoom(arena, { bots: 3 });
  const { player, load } = joinSlowly(room, arena);
  room.run(7000);
  await load();
  room.run(1000);
  expect([player.client.status.state, player.client.mismatches]).toEqual(["playing", 0]);
  expect(player.scene.you).toBeDefined();
  expect(room.world.tick - player.client.play.confirmed.tick).toBeLessThan(30);
});

test("a sleeping room is shown asleep once its game has loaded, from the first welcome", async () => {
  const room = new VirtualRoom(soccer);
  const { client } = room.join({ fps: 0 });
  room.until(() => client.status.state === "asleep", 2 * IDLE_MS);
  const { player, load, count } = joinSlowly(room, soccer, { watch: true });
  room.run(5000);
  await load();
  expect([player.client.status.state, player.draw().phase, count("welcome")]).toEqual([
    "asleep",
    "waiting",
    1,
  ]);
});

test("a tab that was hidden while the game loaded starts nothing until it is shown", async () => {
  const room = new VirtualRoom(arena);
  const { player, load } = joinSlowly(room, arena);
  room.run(500);
  player.client.setHidden(true);
  await load();
  expect(player.client.play).toBeUndefined();
  player.client.setHidden(false);
  room.run(500);
  expect(player.scene.you).toBeDefined();
});
