import { abortAllDurableObjects } from "cloudflare:test";
import { expect, onTestFinished, test, vi } from "vitest";
import { Room } from "../../src/room/room.ts";
import { api, connect, createRoom, openSocket, PATIENT, readRoom } from "./support.ts";

const next = (socket, type) =>
  new Promise((resolve) => socket.addEventListener(type, resolve, { once: true }));
const poll = (read) => expect.poll(read, PATIENT);

test("two clients are seated, named by their cities, and see one another move", async () => {
  const code = await createRoom();
  const ann = connect(code, { cf: { city: "Lyon", country: "FR" } });
  await poll(() => ann.scene()?.you).toBeDefined();
  const bob = connect(code, { cf: { city: "Lyon", country: "FR" } });
  const annAsSeen = () => bob.scene()?.entities.find(({ id }) => id === ann.scene().you.id);
  await poll(annAsSeen).toBeDefined();
  const { x, y } = annAsSeen();
  ann.setInput({ x: x < 400 ? 1 : -1, y: y < 400 ? 1 : -1 });
  await poll(() => Math.hypot(annAsSeen().x - x, annAsSeen().y - y)).toBeGreaterThan(5);
  expect((await readRoom(code)).players).toEqual([
    { id: ann.play.seatId, name: "🇫🇷 Lyon", score: 0, bot: false, connected: true },
    { id: bob.play.seatId, name: "🇫🇷 Lyon 2", score: 0, bot: false, connected: true },
  ]);
  expect(ann.mismatches + bob.mismatches).toBe(0);
});

test("a bad message closes its socket with the cause, however long that is", async () => {
  const code = await createRoom();
  const socket = await openSocket(code);
  socket.send(JSON.stringify({ type: "hello", build: 7, key: "é".repeat(200) }));
  const { code: closeCode, reason } = await next(socket, "close");
  expect([closeCode, reason]).toEqual([4001, expect.stringContaining("build")]);
});

test("a page of another build is told that it is out of date", async () => {
  const client = connect(await createRoom(), { build: "stale" });
  await poll(() => client.status.why).toBe("outdated");
});

test("a ping is answered", async () => {
  const socket = await openSocket(await createRoom());
  socket.send("ping");
  expect((await next(socket, "message")).data).toBe("pong");
  socket.close(1000);
});

test("a room hears each socket's messages in the order that they were sent", async () => {
  const receive = vi.spyOn(Room.prototype, "receive").mockImplementation(() => {});
  onTestFinished(() => receive.mockRestore());
  const socket = await openSocket(await createRoom());
  const sent = Array.from({ length: 300 }, (_, i) => `message ${i}`);
  for (const message of sent) socket.send(message);
  const heard = () => receive.mock.calls.map(([, it]) => it).filter((it) => sent.includes(it));
  await poll(heard).toHaveLength(sent.length);
  expect(heard()).toEqual(sent);
  socket.close(1000);
});

test("a client resumes in its seat when its room is reset", async () => {
  const code = await createRoom();
  const client = connect(code);
  await poll(async () => (await readRoom(code)).tick).toBeGreaterThan(150);
  const { play } = client;
  await abortAllDurableObjects();
  await poll(() => client.play !== play).toBe(true);
  expect(client.play.seatId).toBe(play.seatId);
  expect(client.play.confirmed.tick).toBeGreaterThanOrEqual(play.confirmed.tick - 150);
});

test("a socket that closes before asking for its public id is answered, and does not hang", async () => {
  const { webSocket } = await api("/players/ws", { headers: { Upgrade: "websocket" } });
  webSocket.accept();
  webSocket.close(1000);
  expect((await next(webSocket, "close")).code).toBe(1000);
});
