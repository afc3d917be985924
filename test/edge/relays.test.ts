import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { REGISTER } from "../../src/edge/directory/register.ts";
import { linkUrl } from "../../src/edge/relay/addresses.ts";
import { games } from "../../src/games/index.ts";
import { sharesFor } from "../../src/relay/limits.ts";
import { MAX_SPECTATORS } from "../../src/room/limits.ts";
import { dots } from "../support/lobby-games.ts";
import { ask, call, enter, eventually } from "./guests.ts";
import { connect, createRoom, readRoom, stubOf } from "./support.ts";

// So many seats that the room keeps only a few sockets for itself.
const SEATS = 2400;
const DIRECT = sharesFor(SEATS + MAX_SPECTATORS).direct;
const throng = dots("throng", { seats: SEATS, tickRate: 10 });
games.push(throng);
env.MAX_SEATS = SEATS;

const socketsOf = (stub) => runInDurableObject(stub, (_, ctx) => ctx.getWebSockets().length);
const relayOf = (code) => env.RELAYS.getByName(`${code}/0`);
const permits = (code) =>
  runInDurableObject(env.DIRECTORY.getByName(REGISTER), (_, { storage }) =>
    (storage.kv.get(REGISTER)?.rooms ?? [])
      .map(([name]) => name)
      .filter((name) => name.startsWith(code)),
  );

function setVariables(vars) {
  const usual = Object.fromEntries(Object.keys(vars).map((name) => [name, env[name]]));
  Object.assign(env, vars);
  onTestFinished(() => void Object.assign(env, usual));
}

/** A room whose own sockets are all taken, so that the next to come go to a relay. */
async function fullHouse() {
  const code = await createRoom({ game: throng.id });
  async function join() {
    const client = connect(code, { game: () => throng });
    await eventually(() => client.play?.seatId ?? client.status.why).toBeTruthy();
    return client;
  }
  const own = [];
  while (own.length < DIRECT) own.push(await join());
  return { code, own, join };
}

test("beyond its share a room's sockets go to a relay, on the same link, and play there", async () => {
  const log = vi.spyOn(console, "log");
  onTestFinished(() => log.mockRestore());
  const { code, own, join } = await fullHouse();
  expect([await socketsOf(relayOf(code)), await permits(code)]).toEqual([0, [code]]);
  const ann = await join();
  expect([await socketsOf(relayOf(code)), await permits(code)]).toEqual([1, [code, `${code}/0`]]);
  expect(log).toHaveBeenCalledWith({ event: "relay-linked", relay: 0, room: code });
  ann.setInput({ x: 1 });
  await eventually(() => own[0].play.confirmed.avatarOf(ann.play.seatId)?.x).toBeGreaterThan(2);
  expect((await ann.say("Hello")).ok).toBe(true);
  await eventually(() => own[0].chat.map(({ text }) => text)).toEqual(["Hello"]);
  await ann.leave();
  await eventually(() => permits(code)).toEqual([code]);
});

test("when the relay is killed only its players redial, and when all is killed everyone keeps their seat", async () => {
  const { code, own, join } = await fullHouse();
  const all = [...own, await join(), await join()];
  await (await all.at(-1).say("Saved")).saved;
  const [seats, plays] = [
    () => all.map(({ play }) => play.seatId),
    () => all.map(({ play }) => play),
  ];
  const [seated, first] = [seats(), plays()];
  await runInDurableObject(relayOf(code), (_, ctx) => ctx.abort()).catch(() => {});
  const renewed = (since) => plays().map((play, i) => play !== since[i]);
  await eventually(() => renewed(first)).toEqual([...own.map(() => false), true, true]);
  const second = plays();
  await abortAllDurableObjects();
  await eventually(() => renewed(second).every(Boolean)).toBe(true);
  expect(seats()).toEqual(seated);
});

test("a sleeping room and its relay are put away with their sockets open, and chat still arrives", async () => {
  const { code, own, join } = await fullHouse();
  const [ann, bob] = [await join(), await join()];
  for (const client of [...own, ann, bob]) client.setHidden(true);
  await eventually(() => permits(code)).toEqual([]);
  await eventually(() => socketsOf(stubOf(code))).toBe(DIRECT);
  const mark = (work) =>
    Promise.all([stubOf(code), relayOf(code)].map((it) => runInDurableObject(it, work)));
  await mark((object) => void Object.assign(object, { marked: true }));
  let redials = 0;
  for (const { connection } of [ann, bob]) connection.drop = () => redials++;
  // The platform puts an object away after 10 s with no event, and never while it has a timer or has dialled a socket.
  await scheduler.wait(12_000);
  own[0].say("Anyone?");
  await eventually(() => bob.chat.length).toBe(1);
  ann.say("Here.");
  await eventually(() => own[0].chat.length).toBe(2);
  expect([await mark((object) => "marked" in object), redials]).toEqual([[false, false], 0]);
});

test("a relay that MAX_ROOMS has no place for turns away the newcomer, and nobody else", async () => {
  await abortAllDurableObjects();
  await runInDurableObject(env.DIRECTORY.getByName(REGISTER), (_, ctx) => ctx.storage.deleteAll());
  setVariables({ MAX_ROOMS: 1 });
  const { code, own, join } = await fullHouse();
  const { status } = await join();
  expect(status).toMatchObject({
    why: "over-quota",
    reason: expect.stringContaining("as many rooms as it may (1)"),
  });
  expect(own.map((client) => client.status.state)).toEqual(own.map(() => "playing"));
  expect(await socketsOf(relayOf(code))).toBe(0);
  expect((await readRoom(code)).players).toHaveLength(DIRECT);
});

test("nobody outside can pose as a relay", async () => {
  const { code, join } = await fullHouse();
  const ann = await join();
  const { play } = ann;
  const link = linkUrl(0);
  const headers = { Upgrade: "websocket", "Edgecade-Url": link, Host: "link" };
  for (const path of [`?relay=0&url=${link}`, "/../link", "/../../../../1/0"]) {
    const { webSocket } = await call(`/api/rooms/${code}/ws${path}`, undefined, { headers });
    if (!webSocket) continue;
    webSocket.accept();
    const closed = new Promise((resolve) => webSocket.addEventListener("close", resolve));
    // To a room that took this for a link, it would be a roll with nobody on it.
    webSocket.send(new Uint8Array([131, 0, 0, 0, 0, 0, 0, 0, 2, 91, 93]));
    expect((await closed).reason).toBe("Say hello first.");
  }
  expect([(await ann.say("Still here")).ok, ann.play === play]).toEqual([true, true]);
});

test("without the binding a room holds every socket, and a galaxy seats 500", async () => {
  const galaxySeats = async () =>
    (await ask("/api/games", undefined, { vars: {} })).games.find(({ id }) => id === "spacewar")
      .details.galaxy.seats;
  expect(await galaxySeats()).toBe(2000);
  setVariables({ RELAYS: undefined });
  expect(await galaxySeats()).toBe(500);
  const { code } = await fullHouse();
  const guest = await enter(code);
  expect(await socketsOf(stubOf(code))).toBe(DIRECT + 1);
  guest.close();
});
