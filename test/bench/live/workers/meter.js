// The shipped Worker, with everything that is billed counted. On local workerd all objects share
// one isolate, so /meter can read the counts without waking any of them.

import * as shipped from "./shipped.js";

/** An object is taken to be billed right through any gap between events that is shorter than this. */
const AWAKE_GAP_MS = 2500;

const meters = new Map();
const timers = { pending: new Set(), fired: 0, set: 0 };
let workerRequests = 0;

const { setTimeout: set, clearTimeout: clear } = globalThis;
globalThis.setTimeout = (run, ms) => {
  const timer = set(() => {
    timers.pending.delete(timer);
    timers.fired++;
    run();
  }, ms);
  timers.pending.add(timer);
  timers.set++;
  return timer;
};
globalThis.clearTimeout = (timer) => {
  timers.pending.delete(timer);
  clear(timer);
};

// What a room sends down a link reaches its relay through no method. It is taken to be billed as any message is.
const links = { kind: "link", requests: 0, alarms: 0, messages: 0, rows: 0, awakeMs: 0 };
meters.set("links", links);
const { accept } = WebSocket.prototype;
WebSocket.prototype.accept = function (...args) {
  this.addEventListener("message", () => links.messages++);
  return accept.apply(this, args);
};

function after(object, method, count) {
  const original = object[method].bind(object);
  object[method] = (...args) => {
    const result = original(...args);
    count(args, result);
    return result;
  };
}

function countWrites(storage, meter) {
  const note = (rows) => {
    meter.rows += rows;
    meter.storedBytes = storage.sql.databaseSize;
  };
  const keys = ([first]) => note(typeof first === "string" ? 1 : Object.keys(first).length);
  for (const store of [storage, storage.kv]) {
    for (const method of ["put", "delete"]) after(store, method, keys);
  }
  for (const method of ["setAlarm", "deleteAlarm", "deleteAll"])
    after(storage, method, () => note(1));
  after(storage.sql, "exec", (_, cursor) => note(cursor.rowsWritten));
}

/** Every public method of an object is a way in: a handler, or a call from another. */
function methodsOf(Class) {
  const parent = Object.getPrototypeOf(Class);
  if (Class.name.startsWith("DurableObject")) return [];
  const own = Object.getOwnPropertyNames(Class.prototype).filter((name) => name !== "constructor");
  return [...own, ...methodsOf(parent)];
}

function metered(Shipped, kind) {
  class Metered extends Shipped {
    constructor(ctx, env) {
      const id = ctx.id.toString();
      const counts = { requests: 0, alarms: 0, messages: 0, rows: 0, awakeMs: 0, storedBytes: 0 };
      if (!meters.has(id)) meters.set(id, { kind, ...counts, seenAt: 0, depth: 0 });
      countWrites(ctx.storage, meters.get(id));
      super(ctx, env);
    }
  }
  for (const method of methodsOf(Shipped)) {
    const count = { alarm: "alarms", webSocketMessage: "messages" }[method] ?? "requests";
    Metered.prototype[method] = async function (...args) {
      const meter = meters.get(this.ctx.id.toString());
      const awake = (running) => {
        const gapMs = Date.now() - meter.seenAt;
        if (meter.depth > 0 || gapMs < AWAKE_GAP_MS) meter.awakeMs += gapMs;
        meter.seenAt += gapMs;
        meter.depth += running;
      };
      meter[count]++;
      awake(1);
      try {
        return await Shipped.prototype[method].apply(this, args);
      } finally {
        awake(-1);
      }
    };
  }
  return Metered;
}

export const Room = metered(shipped.Room, "room");
export const Directory = metered(shipped.Directory, "directory");
export const Player = metered(shipped.Player, "player");
export const Relay = metered(shipped.Relay, "relay");
export const Replay = metered(shipped.Replay, "replay");

export default {
  async fetch(request, env, ctx) {
    const { pathname } = new URL(request.url);
    // Stands in for the alarm that would delete it in a month, and writes two rows more.
    if (pathname === "/meter/delete")
      return Response.json(await env.REPLAYS.getByName(await request.json()).remove());
    if (pathname !== "/meter") {
      workerRequests++;
      return shipped.default.fetch(request, env, ctx);
    }
    const codes = await request.json();
    return Response.json({
      at: Date.now(),
      rooms: codes.map((code) => meters.get(env.ROOMS.idFromName(code).toString())),
      others: [...meters.values()].filter(({ kind }) => kind !== "room"),
      workerRequests,
      timersPending: timers.pending.size,
      timersFired: timers.fired,
      timersSet: timers.set,
    });
  },
};
