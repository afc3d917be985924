// Rooms on a real server, and the players in them.

import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as pause } from "node:timers/promises";
import { randomToken } from "../../../src/base/token.ts";
import { openSocket } from "../../../src/cli/client.ts";
import { joined } from "../../../src/client/connect.ts";
import { socketUrl } from "../../../src/client/net/http.ts";
import { Server } from "../../../src/client/server.ts";
import { arena } from "../../../src/games/arena/index.ts";
import { soccer } from "../../../src/games/soccer/index.ts";
import { spacewar } from "../../../src/games/spacewar/index.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { randomValues } from "../../../src/testing/scripted.ts";
import { playArena } from "../matches/arena.ts";
import { playSpacewar } from "../matches/spacewar.ts";
import { sum } from "./figures.ts";
import { LightClient } from "./light.ts";
import { watchCpu } from "./processes.ts";
import { Tap, Timetable, timekeeping } from "./tap.ts";

const JOINS_PER_SECOND = 50;
const OPENING_GAP_MS = 70;
const SOCCER_INPUT = new Ruleset(soccer, soccer.config.defaults).input;

/**
 * How many of a room's clients are real, and so check its frames; the rest are light. A real one costs
 * more CPU than the server spends on it, so with all of them real this process would be the first to
 * fill a core. BENCH_DECODERS overrides it, to show that the room's figures do not depend on it.
 */
const decoders = (usual) => Number(process.env.BENCH_DECODERS ?? usual);

/** The reference match, in which the eighth player has replaced the last bot. */
export const ARENA = { game: arena, level: "classic", play: playArena, decoders: decoders(2) };

export const SOCCER = {
  game: soccer,
  level: "stadium",
  // Each out of step. Otherwise how many frames have news depends on how close together they joined.
  play: (clock, press, random) =>
    clock.after(random.between(0, 333), () =>
      clock.every(333, () => press(randomValues(SOCCER_INPUT, random))),
    ),
  decoders: decoders(2),
};

export const GALAXY = {
  game: spacewar,
  level: "galaxy",
  play: playSpacewar,
  decoders: decoders(10),
};

/** Real timers, in the shape of the virtual clock, that can all be stopped at once. */
export class Timers {
  #stopped = false;
  #pending = new Set();

  now() {
    return performance.now();
  }

  after(ms, run) {
    if (this.#stopped) return () => {};
    const cancel = () => {
      clearTimeout(timer);
      this.#pending.delete(cancel);
    };
    const timer = setTimeout(() => {
      this.#pending.delete(cancel);
      run();
    }, ms);
    this.#pending.add(cancel);
    return cancel;
  }

  /** Against absolute deadlines, so that a busy machine does not lighten the load. */
  every(ms, run, at = this.now() + ms) {
    this.after(at - this.now(), () => {
      run();
      this.every(ms, run, at + ms);
    });
  }

  stop() {
    this.#stopped = true;
    for (const cancel of this.#pending) cancel();
  }
}

class LiveRoom {
  /** `{ client, tap, key }`; a light client's key is its own secret. */
  players = [];
  /** Why each failed join failed. */
  refusals = [];
  /** What presses the players' keys. */
  hands = new Timers();
  #clock = new Timers();
  #asked = 0;

  constructor({ url, code, build, seed }, match) {
    Object.assign(this, { url, code, build, seed, match });
    this.ruleset = new Ruleset(match.game, match.game.config.defaults, match.level);
    this.timetable = new Timetable(this.ruleset.tickMs);
  }

  /** Lets players in, at a rate that one object can bear, until that many have asked. */
  async fill(size) {
    const joining = [];
    while (this.#asked < size) {
      joining.push(this.#join(this.#asked++).catch(({ message }) => this.refusals.push(message)));
      await pause(1000 / JOINS_PER_SECOND);
    }
    await Promise.all(joining);
  }

  async #join(index) {
    const { build, match, ruleset } = this;
    const [tap, key] = [new Tap(this.timetable), randomToken()];
    const open = () => tap.attach((match.open ?? openSocket)(this.url));
    const client = await (index < (match.decoders ?? Infinity)
      ? joined(
          new Server(this.url.replace(/^ws/, "http").replace(/\/api\/.*/, ""), { open, key }).join(
            this.code,
            { games: [match.game] },
          ),
        )
      : new LightClient({ open, build, tap, layout: ruleset.input, clock: this.#clock }).joined);
    this.players.push({ client, tap, key });
    const seats = this.players.map((player) => player.tap.welcome.seat).filter(Boolean);
    // Each spectator follows a different player, and so costs as much to send to as one.
    if (tap.welcome.seat === 0) client.follow(seats[index % seats.length]);
    else
      match.play(this.hands, (input) => client.setInput(input), Random.seeded(this.seed + index));
  }

  leave() {
    this.hands.stop();
    for (const { client } of this.players) client.leave();
    this.#clock.stop();
  }
}

/** Runs `use(open)`, where `open(match, size, options?)` makes a room and fills it. All leave at the end. */
export async function withRooms(server, use) {
  const { build } = await server.ask("/api/health");
  const rooms = [];
  const open = async (match, size, options) => {
    const { game, level } = match;
    const { code } = await server.ask("/api/rooms", { game: game.id, level, ...options });
    const url = socketUrl(server.origin, code);
    const room = new LiveRoom({ url, code, build, seed: rooms.length * 100 }, match);
    rooms.push(room);
    await room.fill(size);
    if (room.refusals.length > 0) throw new Error(`A player could not join: ${room.refusals[0]}`);
    return room;
  };
  try {
    return await use(open);
  } finally {
    for (const room of rooms) room.leave();
  }
}

/** Opens that many rooms at uneven intervals, so that their ticks do not fall together. */
export async function openMany(open, count, match, size) {
  const random = Random.seeded(count);
  const rooms = Array.from({ length: count }, (_, i) =>
    pause((i + random.between(0, 1)) * OPENING_GAP_MS).then(() => open(match, size)),
  );
  // Even if one fails, so that nobody joins after the others have left.
  await Promise.allSettled(rooms);
  return Promise.all(rooms);
}

/** Lets the rooms play for that long, and says how they, the server and this process fared. */
export async function observe(server, rooms, seconds) {
  const players = rooms.flatMap((room) => room.players);
  const taps = players.map(({ tap }) => tap);
  for (const tap of taps) tap.clear();
  const stalls = monitorEventLoopDelay({ resolution: 5 });
  stalls.enable();
  const [began, serverCpu, ownCpu] = [
    performance.now(),
    watchCpu(server.pid),
    watchCpu(process.pid),
  ];
  await pause(seconds * 1000);
  const ms = performance.now() - began;
  const cpu = { server: serverCpu(), generator: ownCpu() };
  stalls.disable();
  const perSecond = (count) => (sum(taps.map(count)) * 1000) / ms;
  return {
    ...cpu,
    ...timekeeping(rooms.map((room) => room.players.map(({ tap }) => tap))),
    began,
    ms,
    generatorStallMs: stalls.percentile(99) / 1e6,
    messagesDown: perSecond(({ down }) => down.length),
    messagesUp: perSecond(({ up }) => up.length),
    bytesDown: perSecond(({ down }) => sum(down.map(({ bytes }) => bytes))),
    dropped: players.filter(
      ({ client, tap }) => tap.closes > 0 || client.status.state !== "playing",
    ).length,
    mismatches: sum(players.map(({ client }) => client.mismatches)),
  };
}
