// What rooms cost on real workerd, beside a bare Durable Object that carries the same messages.

import { setTimeout as pause } from "node:timers/promises";
import { soccer } from "../../../src/games/soccer/index.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import {
  attempt,
  QUICK,
  quantile,
  RUN_SECONDS,
  RUNS,
  repeated,
  sum,
  titled,
} from "../live/figures.ts";
import { record, replay } from "../live/floor.ts";
import { liveHeapBytes } from "../live/heap.ts";
import { ARENA, observe, openMany, SOCCER, withRooms } from "../live/party.ts";
import { residentBytes } from "../live/processes.ts";
import { keepReading } from "../live/reads.ts";
import { withWorkerd } from "../live/workerd.ts";

const ROOMS = QUICK ? 3 : 20;
const PLAYERS = 8;
/** Two alarms and two checkpoints each, wherever a run starts. */
const SHORT_SECONDS = QUICK ? 2 : 4;
const WARM_UP_SECONDS = 15;
/** A client's first heartbeats come quickly. */
const SETTLE_MS = 1000;
const READS_PER_SECOND = 1000;

const seconds = (full) => (QUICK ? 2 : full);

/** Returns what `observe` does, and the traffic for the floor to carry. */
function playRooms(server, count, duration) {
  return withRooms(server, async (open) => {
    const rooms = await openMany(open, count, ARENA, PLAYERS);
    await pause(SETTLE_MS);
    const seen = await observe(server, rooms, duration);
    return { ...seen, traffic: record(rooms, seen) };
  });
}

/** `runs` are what `observe` returned. */
function tickLines(runs, limit) {
  const each = (name) => runs.map((seen) => seen[name]);
  const duration = Math.round(runs[0].ms / 1000);
  return [
    ["tick rate of the slowest room", each("ticksPerSecond"), "/s"],
    [`furthest from nominal over ${duration} s`, each("percentOffRate"), "%", limit],
    ["ticks on time", each("ticksOnTime"), "%"],
    ["tick due to first frame, median", each("tickMedianMs"), "ms"],
    ["tick due to first frame, p99", each("tickP99Ms"), "ms"],
    ["sockets dropped", sum(each("dropped")), ""],
    ["failed checksums", sum(each("mismatches")), "", { atMost: 0 }],
  ];
}

/** Once the server is warm, it and the floor take turns, each idle for the other's. */
function besideFloor(floor, title, { vars, runs, duration, targets }) {
  return withWorkerd({ vars }, async (server) => {
    await playRooms(server, ROOMS, seconds(WARM_UP_SECONDS));
    const pairs = await repeated(async () => {
      const { traffic, ...seen } = await playRooms(server, ROOMS, duration);
      return { ...seen, floor: await replay(floor, traffic) };
    }, runs);
    const each = (figure) => pairs.map(figure);
    const ratios = each((it) => it.server.cpu / it.floor);
    return titled(`${ROOMS} Arena rooms of ${PLAYERS}${title}`, [
      ["server CPU", each((it) => it.server.cpu), "% core"],
      ["floor CPU", each((it) => it.floor), "% core"],
      ["server over floor", ratios, "times", targets && { atMost: 1.3 }],
      ["messages out", each((it) => it.messagesDown), "/s"],
      ["messages in", each((it) => it.messagesUp), "/s"],
      ["real clients; the rest read only headers", ROOMS * Math.min(ARENA.decoders, PLAYERS), ""],
      ["load generator CPU", each((it) => it.generator.cpu), "% core"],
      ["server kept waiting for a core", each((it) => it.server.starved), "%"],
      ...tickLines(pairs, targets && { atMost: 0.1 }),
    ]);
  });
}

/** Local workerd keeps every room's alarms on one thread, so many rooms say little about one. */
function loneRoomOnAlarms() {
  return withWorkerd({ vars: { ALARM_MS: 0 } }, async (server) => {
    const seen = await playRooms(server, 1, seconds(60));
    return titled("1 Arena room, ALARM_MS=0", [
      ["server CPU", seen.server.cpu, "% core"],
      ...tickLines([seen], { atMost: 0.1 }),
    ]);
  });
}

function underReads() {
  return withWorkerd({}, (server) =>
    withRooms(server, async (open) => {
      const room = await open(ARENA, PLAYERS);
      const readFor = async (duration) => {
        const stop = keepReading(`${server.origin}/api/rooms/${room.code}`, READS_PER_SECOND);
        const seen = await observe(server, [room], duration);
        return { seen, answers: stop() };
      };
      await readFor(2);
      const { seen, answers } = await readFor(seconds(10));
      const times = answers.filter(({ status }) => status === 200).map(({ ms }) => ms);
      return titled("1 Arena room, asked for 1,000 status reads a second", [
        ["reads answered", (times.length * 1000) / seen.ms, "/s"],
        ["reads refused or failed", answers.length - times.length, ""],
        ["time to answer, p99", quantile(times, 0.99), "ms"],
        ["server CPU", seen.server.cpu, "% core"],
        ["load generator CPU", seen.generator.cpu, "% core"],
        ...tickLines([seen]),
      ]);
    }),
  );
}

/** What further full rooms add, once the first few have paid for the code and its compiling. */
function soccerMemory() {
  const { seats } = new Ruleset(soccer, soccer.config.defaults);
  const [first, further] = QUICK ? [1, 3] : [4, 16];
  return withWorkerd({ inspect: true }, (server) =>
    withRooms(server, async (open) => {
      const add = async (count) => {
        const rooms = await openMany(open, count, { ...SOCCER, decoders: Infinity }, seats);
        await pause(soccer.config.defaults.countdownMs + 2000);
        const states = await Promise.all(rooms.map(({ code }) => server.ask(`/api/rooms/${code}`)));
        if (sum(states.map(({ phase }) => Number(phase === "playing"))) < count)
          throw new Error("A full Soccer room did not start its match.");
      };
      await add(first);
      // A snapshot swells the process, so both of its readings fall between the two snapshots.
      const before = [await liveHeapBytes(server), residentBytes(server.pid)];
      await add(further);
      const resident = residentBytes(server.pid) - before[1];
      const heap = (await liveHeapBytes(server)) - before[0];
      return titled(`each further Soccer room of ${seats}`, [
        ["isolate's heap after a collection", heap / further / 1000, "kB"],
        ["resident, with sockets, SQLite and garbage", resident / further / 1000, "kB"],
      ]);
    }),
  );
}

/** Two new servers at once, under the same load, for long enough that each room flushes. */
function besidePlain(count, match, size) {
  const play = (server) =>
    withRooms(server, async (open) => {
      const rooms = await openMany(open, count, match, size);
      await pause(seconds(30) * 1000);
      return observe(server, rooms, RUN_SECONDS);
    });
  return withWorkerd({ vars: { REPLAY_DAYS: 0 } }, (plain) =>
    withWorkerd({}, (recorded) => Promise.all([plain, recorded].map(play))),
  );
}

export async function recording() {
  const rooms = QUICK ? 1 : 5;
  const rows = [];
  for (const [match, size] of [
    [SOCCER, 10],
    [ARENA, PLAYERS],
  ]) {
    const runs = await repeated(() => besidePlain(rooms, match, size));
    const more = (figure) => runs.map(([off, on]) => 100 * (figure(on) / figure(off) - 1));
    rows.push(
      ...titled(`${rooms} ${match.game.name} rooms of ${size}`, [
        ["server CPU, with no replays", runs.map(([off]) => off.server.cpu), "% core"],
        ["server CPU, recording", runs.map(([, on]) => on.server.cpu), "% core"],
        ["recording adds", more((it) => it.server.cpu), "%", { atMost: 10 }],
        ["more messages, as the matches happened to go", more((it) => it.messagesDown), "%"],
      ]),
    );
  }
  return rows;
}

export default async function () {
  const fast = { GAME_CONFIG: { arena: { framesPerSecond: 60 } } };
  const modes = [
    ["", { runs: RUNS, duration: RUN_SECONDS, targets: true }],
    [", 60 frames/s", { vars: fast, runs: RUNS, duration: SHORT_SECONDS }],
    [", ALARM_MS=0", { vars: { ALARM_MS: 0 }, runs: 1, duration: SHORT_SECONDS }],
  ];
  const rows = [];
  await withWorkerd({ entry: "floor.js" }, async (floor) => {
    for (const [title, mode] of modes)
      rows.push(await attempt(`Arena rooms${title}`, () => besideFloor(floor, title, mode)));
  });
  for (const trial of [loneRoomOnAlarms, underReads, soccerMemory, recording])
    rows.push(await attempt(trial.name, trial));
  return rows.flat();
}
