import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { BUDDY_PROTOCOL } from "../../../src/wire/buddies.ts";
import sample from "../../formats/d007e0b/buddies.json";
import { call, eventually } from "../guests.ts";
import { DAY_MS, MINUTE_MS, revive, store } from "./samples.ts";

const ids = Object.fromEntries(
  Object.entries(sample.keys).map(([id, key]) => [key.replace(/-+$/, ""), id]),
);

/** Stores everyone's list, since each is checked against the others' as soon as its owner comes. */
async function open(ageMs) {
  const { objects } = revive(sample, ageMs);
  await store(env.PLAYERS, objects);
  return (id) => objects[id].rows.book;
}

async function arrive(id) {
  const headers = { Upgrade: "websocket" };
  const { webSocket } = await call(`/api/players/${id}/ws`, undefined, { headers });
  const send = (message) => webSocket.send(JSON.stringify(message));
  const tab = {
    async ask(type, player, more) {
      tab.done = undefined;
      send({ type, player, ref: 1, ...more });
      await eventually(() => tab.done).toBeDefined();
      return tab.done;
    },
  };
  webSocket.accept();
  webSocket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    tab[message.type] = message.contacts ?? message;
  });
  send({ type: "hello", protocol: BUDDY_PROTOCOL, key: sample.keys[id] });
  await eventually(() => tab.contacts).toBeDefined();
  return tab;
}

function contactsIn({ entries, lines }) {
  return Object.entries(entries).map(([player, { name, standing, invitation }]) => ({
    player,
    name,
    standing,
    ...(invitation && {
      invitation: { id: invitation.id, game: invitation.game, room: invitation.room },
    }),
    lines: lines
      .filter((line) => line.player === player)
      .map(({ id, mine, text, unread }) => ({ id, mine, text, unread })),
  }));
}

test.for(["ann", "bob", "cy", "di", "eve", "flo"])("%s's buddy list opens whole", async (name) => {
  const bookOf = await open();
  expect((await arrive(ids[name])).contacts).toMatchObject(contactsIn(bookOf(ids[name])));
});

test("a personal link keeps its name, and someone who never used buddies has none", async () => {
  await open();
  const bob = await arrive(ids.bob);
  expect((await bob.ask("look", ids.di)).name).toBe("Di");
  expect((await bob.ask("look", ids.flo)).refusal).toMatch(/not in use/);
});

test("a request that had not got through is delivered, without its sender coming back", async () => {
  const bookOf = await open();
  expect(bookOf(ids.gus).entries).toEqual({});
  const gus = await arrive(ids.gus);
  await eventually(() => gus.contacts).toMatchObject([{ name: "Ann", standing: "incoming" }]);
});

test("limits that were spent stay spent", async () => {
  await open();
  const ann = await arrive(ids.ann);
  expect((await ann.ask("say", ids.bob, { text: "hi" })).refusal).toMatch(/messages a minute/);
  expect((await ann.ask("invite", ids.bob)).refusal).toMatch(/invitations a minute/);
  expect((await ann.ask("add", "0".repeat(24))).refusal).toMatch(/requests a minute/);
});

test("limits and invitations run out when they would have", async () => {
  await open(6 * MINUTE_MS);
  const ann = await arrive(ids.ann);
  expect(ann.contacts.filter(({ invitation }) => invitation)).toEqual([]);
  expect((await ann.ask("say", ids.bob, { text: "hi" })).refusal).toBeUndefined();
});

test("after 8 days requests and messages are gone, and buddies and blocks are not", async () => {
  await open(8 * DAY_MS);
  expect((await arrive(ids.ann)).contacts).toMatchObject([
    { name: "Bob", standing: "buddy", lines: [] },
    { name: "Eve", standing: "blocked" },
  ]);
});
