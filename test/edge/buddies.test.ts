// The Worker and the Durable Object themselves. The rules are tested in virtual time.

import { runInDurableObject, SELF } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { build } from "../../dist/build.ts";
import { PlayerObject } from "../../src/edge/player/object.ts";
import { BUDDY_PROTOCOL } from "../../src/wire/buddies.ts";
import { idOf, keyOf } from "../buddies/town.ts";

const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });
const inside = (id, run) => runInDurableObject(env.PLAYERS.getByName(id), run);
const storageOf = (id) =>
  inside(id, async (_, { storage }) => [
    [...(await storage.list()).keys()],
    await storage.getAlarm(),
  ]);

async function dial(path) {
  const response = await SELF.fetch(`http://edgecade${path}`, {
    headers: { Upgrade: "websocket" },
  });
  const ws = response.webSocket;
  const socket = {
    ws,
    heard: [],
    send: (message) => ws.send(JSON.stringify(message)),
    last: (type) => socket.heard.findLast((message) => message.type === type),
    async ask(type, more) {
      const ref = socket.heard.length;
      socket.send({ type, ref, ...more });
      await eventually(() => socket.last("done")?.ref).toBe(ref);
      return socket.last("done").refusal;
    },
  };
  ws.accept();
  ws.addEventListener("message", ({ data }) => {
    if (typeof data === "string") socket.heard.push(data === "pong" ? data : JSON.parse(data));
  });
  ws.addEventListener("close", ({ code, reason }) => {
    socket.closed = { code, reason };
  });
  return socket;
}

const hello = (name) => ({ type: "hello", protocol: BUDDY_PROTOCOL, key: keyOf(name), name });

async function arrive(name) {
  const socket = Object.assign(await dial(`/api/players/${idOf(name)}/ws`), { id: idOf(name) });
  socket.send(hello(name));
  await eventually(() => socket.last("contacts")).toBeDefined();
  return socket;
}

async function buddies(...names) {
  const [a, b] = await Promise.all(names.map(arrive));
  await a.ask("add", { player: b.id });
  await b.ask("add", { player: a.id });
  return [a, b];
}

async function enterRoom(name, options) {
  const body = JSON.stringify({ game: "arena", bots: 0, ...options });
  const response = await SELF.fetch("http://edgecade/api/rooms", { method: "POST", body });
  const { code } = await response.json();
  const socket = await dial(`/api/rooms/${code}/ws`);
  socket.send({ type: "hello", build: build.id, key: keyOf(name), tab: keyOf("tab"), watch: true });
  await eventually(() => socket.last("role")).toBeDefined();
  return code;
}

test.concurrent.for(["/api/players/ws", `/api/players/${idOf("Mute")}/ws`])(
  "%s closes a socket that never says hello",
  async (path, { expect }) => {
    const socket = await dial(path);
    await expect
      .poll(() => socket.closed, { timeout: 30_000 })
      .toEqual({ code: 4100, reason: "Say hello within 5 s." });
  },
);

test("a key is told its public id", async () => {
  const socket = await dial("/api/players/ws");
  socket.send(hello("New"));
  await eventually(() => socket.closed).toBeDefined();
  expect(socket.heard).toEqual([{ type: "you", player: idOf("New") }]);
});

test("bad routes and messages are refused with their cause", async () => {
  const error = async (path) => (await (await SELF.fetch(`http://edgecade${path}`)).json()).error;
  expect((await error("/api/players/nobody/ws")).code).toBe("unknown-player");
  expect((await error(`/api/players/${idOf("Ann")}/ws`)).code).toBe("upgrade-required");
  for (const [message, code, reason] of [
    [{ ...hello("Big"), name: "好".repeat(5400) }, 4001, "A message may be at most 16096 bytes."],
    [{ ...hello("Big"), protocol: 0 }, 4002, "This page is out of date. Reload it."],
  ]) {
    const socket = await dial(`/api/players/${idOf("Big")}/ws`);
    socket.send(message);
    await eventually(() => socket.closed).toEqual({ code, reason });
  }
});

test("knowing a public id lets nobody read or change its buddies", async () => {
  const [ann, bob] = await buddies("Ann", "Bob");
  const before = await inside(ann.id, (_, { storage }) => storage.get("book"));
  const remove = { type: "remove", ref: 1, player: bob.id };
  for (const first of [remove, hello("Eve"), { ...hello("Eve"), key: ann.id }]) {
    const eve = await dial(`/api/players/${ann.id}/ws`);
    eve.send(first);
    eve.send(remove);
    await eventually(() => eve.closed).toBeDefined();
    expect(eve.heard.filter(({ type }) => type !== "you")).toEqual([]);
  }
  expect(before.entries[bob.id].standing).toBe("buddy");
  expect(await inside(ann.id, (_, { storage }) => storage.get("book"))).toEqual(before);
});

test("the room itself says what is played there and whether its code may be shown", async () => {
  const [cy, di] = await buddies("Cy", "Di");
  const open = await enterRoom("Cy", { public: true });
  const closed = await enterRoom("Cy", {});
  const seen = () => di.last("presence").presence;
  await cy.ask("here", { room: open });
  await eventually(seen).toEqual({ game: "Arena", room: open });
  await cy.ask("here", { room: closed });
  await eventually(seen).toEqual({ game: "Arena" });
  expect(JSON.stringify(di.heard)).not.toContain(closed);
  await cy.ask("invite", { player: di.id });
  await eventually(() => di.last("contacts").contacts[0].invitation?.room).toBe(closed);
  await di.ask("here", { room: closed });
  expect(await di.ask("invite", { player: cy.id })).toMatch(/a room that you are in/);
  cy.ws.close(1000);
  await eventually(seen).toBeNull();
});

test("someone who never uses buddies has no storage and no alarm, even after declining", async () => {
  const [fay, gus] = await Promise.all(["Fay", "Gus"].map(arrive));
  gus.ws.send("ping");
  await eventually(() => gus.heard).toContain("pong");
  expect(await storageOf(gus.id)).toEqual([[], null]);
  await fay.ask("add", { player: gus.id });
  expect(await storageOf(gus.id)).toEqual([["book"], expect.any(Number)]);
  await gus.ask("remove", { player: fay.id });
  expect(await storageOf(gus.id)).toEqual([[], null]);
});

test("an object made anew around its sockets still knows who is online", async () => {
  const [hal, ivy] = await buddies("Hal", "Ivy");
  const letter = { from: ivy.id, to: hal.id, standing: "buddy", name: "Ivy", presence: {} };
  const reply = await inside(hal.id, async (_, ctx) => {
    const woken = new PlayerObject(ctx, env, {});
    await ctx.blockConcurrencyWhile(async () => {});
    return woken.hear(letter);
  });
  expect(reply).toEqual({ standing: "buddy", name: "Hal", presence: {} });
});

test("the real alarm delivers a removal whose call failed", async () => {
  const [jo, kit] = await buddies("Jo", "Kit");
  const { hear } = PlayerObject.prototype;
  let failed = false;
  PlayerObject.prototype.hear = function (letter) {
    if (failed || letter.from !== jo.id || letter.standing !== "none")
      return hear.call(this, letter);
    failed = true;
    throw new Error("This call was meant to fail.");
  };
  await jo.ask("remove", { player: kit.id });
  PlayerObject.prototype.hear = hear;
  expect(failed).toBe(true);
  await eventually(() => kit.last("contacts").contacts).toEqual([]);
});
