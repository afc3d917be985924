import { env, exports } from "cloudflare:workers";
import { onTestFinished } from "vitest";
import { build } from "../../dist/build.ts";
import { systemClock } from "../../src/base/ports.ts";
import { Client } from "../../src/client/client.ts";
import { arena } from "../../src/games/arena/index.ts";

export const PATIENT = { timeout: 20_000, interval: 20 };

export function api(path, init) {
  return exports.default.fetch(`https://play.example/api${path}`, init);
}

export function post(path, body) {
  return api(path, {
    method: "POST",
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}

export async function createRoom(options = {}) {
  const { code } = await (await post("/rooms", { game: "arena", bots: 0, ...options })).json();
  return code;
}

export async function readRoom(code) {
  return (await api(`/rooms/${code}`)).json();
}

export function stubOf(code) {
  return env.ROOMS.getByName(code);
}

export async function openSocket(code, cf) {
  const { webSocket } = await api(`/rooms/${code}/ws`, { headers: { Upgrade: "websocket" }, cf });
  webSocket.accept();
  webSocket.binaryType = "arraybuffer";
  return webSocket;
}

/** The real client, on a real socket into the room's object. */
export function connect(code, { cf, ...options } = {}) {
  const dial = (events) => {
    let socket = null;
    openSocket(code, cf).then(
      (opened) => {
        socket = opened;
        socket.addEventListener("message", ({ data }) =>
          events.message(typeof data === "string" ? data : new Uint8Array(data)),
        );
        socket.addEventListener("close", (event) => events.close(event.code, event.reason));
        events.open();
      },
      () => events.close(1006, ""),
    );
    return { send: (data) => socket.send(data), close: (...args) => socket?.close(...args) };
  };
  const client = new Client({
    dial,
    clock: systemClock(Date.now),
    random: Math.random,
    build: build.id,
    key: crypto.randomUUID(),
    tab: crypto.randomUUID(),
    game: () => arena,
    ...options,
  });
  onTestFinished(() => client.close());
  return client;
}
