// The least that a Durable Object can do and still carry a room's traffic. It has no tick, alarm or
// storage: it wakes only to send what a script says, and counts what comes in.

import { DurableObject } from "cloudflare:workers";

export { Directory, Player, Relay, Replay } from "./shipped.js";

export class Room extends DurableObject {
  #sockets = [];
  #heard = 0;

  async fetch(request) {
    if (request.headers.has("Upgrade")) {
      const { 0: theirs, 1: ours } = new WebSocketPair();
      this.ctx.acceptWebSocket(ours);
      this.#sockets.push(ours);
      return new Response(null, { status: 101, webSocket: theirs });
    }
    if (request.method === "POST") this.#play(await request.json());
    return Response.json({ heard: this.#heard });
  }

  webSocketMessage() {
    this.#heard++;
  }

  webSocketClose(ws) {
    ws.close(1000, "");
  }

  /** A slot is `{ at, sends }`, and a send is `[socket, bytes]`. */
  #play({ startAt, slots }) {
    const payloads = [];
    for (const { sends } of slots) {
      for (const [, bytes] of sends) payloads[bytes] ??= new Uint8Array(bytes);
    }
    const wait = (next) => {
      if (next === slots.length) return;
      const send = () => {
        for (const [socket, bytes] of slots[next].sends)
          this.#sockets[socket].send(payloads[bytes]);
        wait(next + 1);
      };
      setTimeout(send, Math.ceil(startAt + slots[next].at - Date.now()));
    };
    wait(0);
  }
}

export default {
  fetch: (request, env) => env.ROOMS.getByName(new URL(request.url).pathname).fetch(request),
};
