import { env, exports } from "cloudflare:workers";
import { expect } from "vitest";
import { build } from "../../dist/build.ts";
import app from "../../src/index.ts";

/** Calls the Worker. `cf` says where from, and `vars` changes its variables and bindings. */
export async function call(path, body, { cf, vars, headers } = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const request = new Request(`https://play.test${path}`, { ...post, cf, headers });
  return vars || cf ? app.fetch(request, { ...env, ...vars }) : exports.default.fetch(request);
}

export async function ask(...args) {
  return (await call(...args)).json();
}

/** A socket that has said hello and been given its role. */
export async function enter(code, hello = {}, from = {}) {
  const headers = { Upgrade: "websocket" };
  const { webSocket } = await call(`/api/rooms/${code}/ws`, undefined, { ...from, headers });
  const send = (message) => webSocket.send(JSON.stringify(message));
  const guest = { send, close: () => webSocket.close(1000, "") };
  webSocket.accept();
  webSocket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") guest[JSON.parse(data).type] = JSON.parse(data);
  });
  webSocket.addEventListener("close", (event) => {
    guest.closedWith = event.code;
  });
  send({
    type: "hello",
    build: build.id,
    key: crypto.randomUUID(),
    tab: crypto.randomUUID(),
    ...hello,
  });
  await eventually(() => guest.role).toBeDefined();
  return guest;
}

export function eventually(read) {
  return expect.poll(read, { timeout: 20_000 });
}
