// Two ways to stand relays in front of a room that runs workers/apart.js. Each gives an `open` for
// a room's players, whose sockets follow the room's referral.

import { EventEmitter } from "node:events";
import { openSocket } from "../../../src/cli/client.ts";
import { dialWebSocket } from "../../../src/client/net/websocket.ts";
import { linkUrl } from "../../../src/edge/relay/addresses.ts";
import { Relay } from "../../../src/relay/relay.ts";
import { Timers } from "./party.ts";
import { withWorkerd } from "./workerd.ts";

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];

/** As much of a `ws` socket as a client and a tap use. `follow(ticket, socket)` opens it on a relay. */
class ReferredSocket extends EventEmitter {
  readyState = CONNECTING;
  relayed = false;
  #far;

  constructor(url, follow) {
    super();
    const direct = this.adopt(openSocket(url));
    direct.on("unexpected-response", (_, { headers: { location } }) => {
      if (!location) return direct.terminate();
      direct.removeAllListeners("close").terminate();
      this.relayed = true;
      this.#far = follow(new URLSearchParams(location.split("?")[1]), this);
    });
  }

  adopt(ws) {
    this.#far = ws;
    ws.on("open", () => this.opened());
    ws.on("message", (data, binary) => this.emit("message", data, binary));
    ws.on("close", (code, reason) => this.closed(code, String(reason)));
    return ws.on("error", () => {});
  }

  opened() {
    this.readyState = OPEN;
    this.emit("open");
  }

  closed(code, reason) {
    this.readyState = CLOSED;
    this.emit("close", code, reason);
  }

  send(data) {
    this.#far.send(data);
  }

  close(code, reason) {
    this.#far.close(code, reason);
  }

  addEventListener(type, listener) {
    if (type === "message")
      this.on(type, (data, binary) => listener({ data: binary ? data : String(data) }));
    else this.on(type, (code, reason) => listener({ code, reason }));
  }
}

const asSocket = (origin) => origin.replace(/^http/, "ws");

/** Runs `use(open, relays)` with real relays, all in one more workerd. */
export function withRealRelays(room, use) {
  return withWorkerd({ entry: "apart.js", vars: { ROOM_AT: room.origin } }, (relays) => {
    const follow = (ticket, socket) =>
      socket.adopt(openSocket(`${asSocket(relays.origin)}/relay?${ticket}`));
    return use((url) => new ReferredSocket(url, follow), relays);
  });
}

/** Runs `use(open, traffic)` with the relays' own code in this process. Only their links are real sockets. */
export async function withRelaysHere(room, use) {
  const [relays, clock, traffic] = [new Map(), new Timers(), { batches: 0 }];
  const relayFor = ({ code, relay }) => {
    const link = `${asSocket(room.origin)}/link?${new URLSearchParams({ code, url: linkUrl(relay) })}`;
    const dial = (events) => {
      const { send, close } = dialWebSocket(() => openSocket(link))(events);
      return { close, send: (batch) => ++traffic.batches && send(batch) };
    };
    const platform = {
      now: () => Math.floor(clock.now()),
      after: (ms, run) => clock.after(ms, run),
      dial,
    };
    if (!relays.has(link)) relays.set(link, new Relay(platform));
    return relays.get(link);
  };
  const follow = (ticket, socket) => {
    const [relay, id] = [relayFor(Object.fromEntries(ticket)), Number(ticket.get("id"))];
    relay.connect(id, {
      send: (data) => socket.emit("message", data, typeof data !== "string"),
      close: (code, reason) => socket.closed(code, reason),
    });
    queueMicrotask(() => socket.opened());
    return { send: (data) => relay.receive(id, data), close: (code) => relay.disconnect(id, code) };
  };
  try {
    return await use((url) => new ReferredSocket(url, follow), traffic);
  } finally {
    clock.stop();
  }
}
