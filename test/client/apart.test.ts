// A client that was not deployed with its server, and so may have another copy of the game.

import { expect, test, vi } from "vitest";
import {
  choice,
  fixed,
  flag,
  grid,
  int,
  list,
  ownerOnly,
  serverOnly,
  text,
} from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualPlayer } from "../../src/testing/player.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { WIRE } from "../../src/wire/version.ts";
import { sampler } from "../support/sampler.ts";

/** The client has the game as it was, and the server has it after `edit`. */
function afterDeploy(edit, build = WIRE) {
  const room = new VirtualRoom(sampler(edit));
  room.join({ name: "Current", fps: 0 });
  room.play();
  const dial = vi.fn(room.server.dial());
  const options = { name: "Apart", build, roundTripMs: 60, fps: 10 };
  const player = new VirtualPlayer(sampler(), dial, room.clock, Random.seeded(9), options);
  player.press({ x: 1, fire: true });
  room.run(12_000);
  return { room, player, dial, client: player.client };
}

const first = (fields, more) => ({ ...more, ...fields });

test.for(
  Object.entries({
    "nothing of the game": () => {},
    "its name": (game) => Object.assign(game, { name: "Sampler II" }),
    "what only the server runs": (game) => Object.assign(game, { spawn: () => ({ x: 9, y: 9 }) }),
    "a field that only the server holds": ({ fields: { kinds } }) => {
      kinds.dot = first(kinds.dot, { mood: serverOnly(int(3, 7)) });
    },
    "its seats and frame rate": ({ room }) => Object.assign(room, { seats: 9, frameRate: 20 }),
    "a level that is not being played": (game) => {
      game.levels = () => ({ near: {}, moon: {} });
    },
  }),
)("it plays on after a change to %s", ([, edit]) => {
  const { room, player, client } = afterDeploy(edit);
  expect([client.status, client.mismatches]).toEqual([{ state: "playing" }, 0]);
  expect(room.avatarOf(player).ammo).toBeGreaterThan(30);
});

const field = (pick, change) => (game) => Object.assign(pick(game.fields), change);

test.for(
  Object.entries({
    "a new field": field(({ kinds }) => kinds.dot, { hat: flag() }),
    "a range": field(({ kinds }) => kinds.dot, { x: fixed(0, 801) }),
    "a step": field(({ kinds }) => kinds.dot, { x: fixed(0, 1600, 1 / 8) }),
    "who sees a field": field(({ kinds }) => kinds.dot, { ammo: int(0, 999) }),
    "the order of fields": ({ fields: { kinds } }) => {
      kinds.ball = first(kinds.ball, { y: kinds.ball.y });
    },
    "a new kind": field(({ kinds }) => kinds, { coin: {} }),
    "a choice's names": field((it) => it.globals, { map: grid(choice(["wall", "floor"]), 6, 5) }),
    "a grid's shape": field((it) => it.globals, { map: grid(choice(["floor", "wall"]), 10, 3) }),
    "a list's items": field(({ seat }) => seat, {
      hand: ownerOnly(list({ rank: int(1, 14), red: flag() }, 6)),
    }),
    "an input": field(({ input }) => input, { duck: flag() }),
    "an event": field(({ events }) => events.bang, { size: int(0, 100) }),
    "a command": field(({ commands }) => commands.boast, { motto: text(11) }),
    "the tick rate": ({ room }) => Object.assign(room, { tickRate: 30 }),
  }),
)("it ends before any frame, and holds no seat, after a change to %s", ([, edit]) => {
  const { room, client, dial } = afterDeploy(edit);
  expect(client.status).toEqual({
    state: "ended",
    why: "outdated",
    reason: "The server's rules differ from these, so this copy of the game needs updating.",
  });
  expect([client.play, client.mismatches, dial.mock.calls.length]).toEqual([undefined, 0, 1]);
  expect(room.world.seats.map(({ name }) => name)).toEqual(["Current"]);
});

test("it ends if the room plays a level that it lacks", () => {
  vi.spyOn(console, "error").mockImplementationOnce(() => {});
  const { client } = afterDeploy((game) => Object.assign(game, { levels: () => ({ moon: {} }) }));
  expect(client.status).toMatchObject({ why: "outdated" });
});

test("it ends after a few failed checksums if things move otherwise", () => {
  const { client, dial } = afterDeploy(({ kinds }) => {
    kinds.ball.move = (ball) => Object.assign(ball, { x: (ball.x + 1.5) % 800 });
  });
  expect(client.status).toMatchObject({
    why: "outdated",
    reason: expect.stringMatching(/needs updating/),
  });
  expect([client.mismatches, dial.mock.calls.length]).toEqual([6, 1]);
});

test.for(["wire-0", "another build"])("one of %s is turned away, and dials once", (build) => {
  const { client, dial } = afterDeploy(undefined, build);
  expect(client.status).toMatchObject({ state: "ended", why: "outdated" });
  expect(dial).toHaveBeenCalledOnce();
});
