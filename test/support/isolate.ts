// Puts a virtual room under the rules of Cloudflare's production runtime, which local workerd lacks:
//
// - Code takes time, and events wait their turn. What an event sends leaves when it ends.
// - The clock stands still while code runs.
// - It never reads later than the earliest timer, which counts until its callback has returned.
// - A timer's delay is cut to whole ms, and counted from what the clock reads.

import { defineGame, fixed } from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

/** Call before anyone dials. The costs that it returns, in ms of CPU, may be changed at any time. */
function isolate({ clock, server }) {
  const costs = { stepMs: 0, frameMs: 0 };
  const [timers, events] = [new Set(), []];
  let [spentMs, sent] = [0, undefined];

  function next() {
    [spentMs, sent] = [0, []];
    events[0]();
    const leaving = sent;
    sent = undefined;
    clock.after(spentMs, () => {
      for (const send of leaving) send();
      events.shift();
      if (events.length > 0) next();
    });
  }
  const enqueue = (event) => events.push(event) === 1 && next();

  const { room } = server;
  const { platform, match } = room;
  platform.now = () => Math.min(Math.floor(clock.now()), ...[...timers].map(({ at }) => at));
  platform.after = (ms, run) => {
    const timer = { at: platform.now() + Math.floor(ms) };
    timers.add(timer);
    clock.after(timer.at - clock.now(), () =>
      enqueue(() => {
        if (timers.has(timer)) run();
        timers.delete(timer);
      }),
    );
    return () => timers.delete(timer);
  };
  for (const entry of ["receive", "disconnect", "alarm"]) {
    const enter = room[entry].bind(room);
    room[entry] = (...args) => enqueue(() => enter(...args));
  }
  const step = match.step.bind(match);
  match.step = (...args) => {
    spentMs += costs.stepMs;
    return step(...args);
  };
  const dial = server.dial.bind(server);
  server.dial = (origin) => (client) =>
    dial(origin)({
      ...client,
      message(data) {
        if (!sent) return client.message(data);
        if (typeof data !== "string") spentMs += costs.frameMs;
        sent.push(() => client.message(data));
      },
    });
  return costs;
}

const TICK_RATE = 30;
const VIEWERS = 150;
/** In so large a crowd each viewer is sent every third tick. */
const FRAMES_PER_TICK = VIEWERS / 3;

const drifting = defineGame({
  id: "drifting",
  name: "Drifting",
  room: { seats: 2, tickRate: TICK_RATE },
  fields: { avatar: "dot", input: {}, kinds: { dot: { x: fixed(0, 500), y: fixed(0, 500) } } },
  spawn: () => ({}),
  control() {},
  rules(world) {
    for (const dot of world.all("dot")) dot.x = world.random.int(0, 500);
  },
});

/** A crowded room in an isolate, running with no load. */
export function crowdedRoom() {
  const room = new VirtualRoom(drifting);
  const costs = isolate(room);
  const player = room.join({ fps: 0, roundTripMs: 40 });
  while (room.players.length < VIEWERS) {
    room.dial({ fps: 0, watch: true, roundTripMs: 40, jitterMs: 10 });
    room.run(7);
  }
  room.run(2000);

  /** Runs with those shares of a core spent on the game's steps and on frames, and says how it went. */
  function endure({ steps, frames }, seconds) {
    costs.stepMs = (steps * 1000) / TICK_RATE;
    costs.frameMs = (frames * 1000) / TICK_RATE / FRAMES_PER_TICK;
    const { tick } = room.world;
    let [heardAt, longestGapMs] = [room.clock.now(), 0];
    const hear = () => {
      longestGapMs = Math.max(longestGapMs, room.clock.now() - heardAt);
      heardAt = room.clock.now();
    };
    player.onMessage = (data) => typeof data !== "string" && hear();
    room.run(seconds * 1000);
    hear();
    return { speed: (room.world.tick - tick) / (seconds * TICK_RATE), longestGapMs };
  }
  return { room, endure };
}
