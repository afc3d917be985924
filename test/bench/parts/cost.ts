// What rooms use of everything that Cloudflare bills for, counted on real workerd and priced.

import { setTimeout as pause } from "node:timers/promises";
import { connect } from "../../../src/cli/client.ts";
import { REGISTER } from "../../../src/edge/directory/register.ts";
import { nim } from "../../support/nim.ts";
import { hourly, price, REPLICATION_MS, readMeter, total, used } from "../live/bill.ts";
import { openBuddySocket } from "../live/buddy.ts";
import { attempt, QUICK, sum, titled } from "../live/figures.ts";
import { ARENA, GALAXY, SOCCER, Timers, withRooms } from "../live/party.ts";
import { withWorkerd } from "../live/workerd.ts";

/** The rarest things that a running room does, it does once a minute. */
const PLAY_MS = QUICK ? 4000 : 60_000;
/** Longer than the 30 s between a tab's pings. */
const SLEEP_MS = QUICK ? 3000 : 35_000;
const GALAXY_MS = QUICK ? 4000 : 6000;
const LONGEST_MATCH_MS = 360_000;
const SETTLE_MS = 2500;
const MOVE_EVERY_MS = 5000;
/** Long enough for a room to be put away. */
const HIBERNATED_MS = 12_000;
const TURNS = "test/bench/live/workers/turns.ts";
const MOVES = QUICK ? 2 : 12;
const REFERENCE_SIZE = 8;
const ARENA_SIZES = QUICK ? [2, 8] : [1, 2, 4, 8, 16];
const GALAXY_SIZES = QUICK ? [32] : [32, 125, 250, 500];

const everything = ({ rooms, others }) => total([...rooms, ...others]);

/** `series` and `players` are for scripts/plot.ts. */
function sizeLine(series, players, dollars) {
  const name = `room of ${players}`;
  return [name, dollars, "$/hour", { series, players }];
}

/** The readings on either side of a spell in which nobody came or went. */
async function spell(server, rooms, ms) {
  const taps = rooms.flatMap(({ players }) => players.map(({ tap }) => tap));
  await pause(SETTLE_MS);
  for (const tap of taps) tap.clear();
  const before = await readMeter(server, rooms);
  await pause(ms);
  const after = await readMeter(server, rooms);
  const lost = taps.filter(({ closes }) => closes > 0).length;
  if (lost > 0) throw new Error(`${lost} sockets were dropped while their cost was being counted.`);
  return [before, after];
}

function referenceLines(opening, before, after, limit) {
  const usage = hourly(before, after, everything);
  const bill = price(usage);
  const dollarsFor = (pick) => price(hourly(before, after, pick)).dollars;
  const once = price(everything(opening)).dollars;
  return [
    ["alarms", usage.alarms, "/hour"],
    ["incoming messages", usage.messages, "/hour"],
    ["other requests to objects", usage.requests, "/hour"],
    ["rows written", usage.rows, "/hour"],
    ["duration", bill.gbSeconds, "GB-s/hour"],
    ["price of requests", bill.requests, "$/hour"],
    ["price of rows", bill.rows, "$/hour"],
    ["price of duration", bill.duration, "$/hour"],
    ["of all that, directories", dollarsFor(({ directory }) => directory), "$/hour"],
    ["of all that, players' own objects", dollarsFor(({ players }) => players), "$/hour"],
    ["opening and joining, once", once, "$"],
    ["requests to the Worker, once, not priced", opening.workerRequests, ""],
    ["a room-hour in all", bill.dollars + once, "$", limit],
  ];
}

/** Half of the tabs are hidden and the rest only watch. Five idle minutes end the same way. */
async function sleepLines(server, room) {
  const { players, hands } = room;
  hands.stop();
  for (const [i, { client }] of players.entries()) {
    if (i % 2 === 0) client.setHidden(true);
    else client.setWatching(true);
  }
  const [before, after] = await spell(server, [room], SLEEP_MS);
  const usage = used(before, after, everything);
  const none = { atMost: 0 };
  const answered = sum(players.map(({ tap }) => Number(tap.pongs > 0)));
  return [
    ["tabs whose ping was answered", answered, "", { atLeast: players.length }],
    ["alarms, messages and requests", usage.alarms + usage.messages + usage.requests, "", none],
    ["rows written", usage.rows, "", none],
    [
      "timers fired or pending",
      after.timersFired - before.timersFired + after.timersPending,
      "",
      none,
    ],
    ["price", price(hourly(before, after, everything)).dollars, "$/hour", none],
    ["stored by the room", after.rooms[0].storedBytes / 1000, "kB"],
  ];
}

/** Alone on its server, so that all which any object does is on its account. */
function referenceMatch(mode, vars, limit) {
  return withWorkerd({ entry: "meter.js", vars }, (server) =>
    withRooms(server, async (open) => {
      const room = await open({ ...ARENA, decoders: Infinity }, REFERENCE_SIZE, { public: true });
      const clock = new Timers();
      try {
        await Promise.all(
          room.players.map(({ key }) => openBuddySocket(server, key, room.code, clock)),
        );
        const opening = await readMeter(server, [room]);
        const [before, after] = await spell(server, [room], PLAY_MS);
        return [
          ...titled(`reference match, ${mode}`, referenceLines(opening, before, after, limit)),
          ...titled(`asleep with tabs open, ${mode}`, await sleepLines(server, room)),
        ];
      } finally {
        clock.stop();
      }
    }),
  );
}

/** Private rooms, side by side. Each pays for its own object and an equal share of the others. */
function arenaSizes(mode, vars) {
  return withWorkerd({ entry: "meter.js", vars }, (server) =>
    withRooms(server, async (open) => {
      const series = `Arena, ${mode}`;
      const rooms = [];
      for (const size of ARENA_SIZES) rooms.push(await open(ARENA, size));
      const [before, after] = await spell(server, rooms, PLAY_MS);
      const dollars = (pick) => price(hourly(before, after, pick)).dollars;
      const share = dollars(({ others }) => total(others)) / rooms.length;
      const lines = ARENA_SIZES.map((size, i) =>
        sizeLine(series, size, dollars((reading) => reading.rooms[i]) + share),
      );
      return titled(series, lines);
    }),
  );
}

function galaxySizes() {
  return withWorkerd({ entry: "meter.js" }, (server) =>
    withRooms(server, async (open) => {
      const series = "Galaxy, default ALARM_MS";
      const room = await open(GALAXY, 1);
      const growTo = async (size) => {
        await room.fill(size);
        const [before, after] = await spell(server, [room], GALAXY_MS);
        const { dollars } = price(hourly(before, after, everything));
        return titled(series, [sizeLine(series, room.players.length, dollars)]);
      };
      const rows = [];
      for (const size of GALAXY_SIZES)
        rows.push(await attempt(`Galaxy of ${size}`, () => growTo(size)));
      return rows.flat();
    }),
  );
}

/** Runs `use(room, move)` on four players in a public room, where every move starts the turn's timer again. */
async function withTable(server, use) {
  const room = await server.ask("/api/rooms", { game: "nim", public: true, bots: 0 });
  const players = [];
  try {
    while (players.length < 4)
      players.push(await connect(`${server.origin}/r/${room.code}`, { games: [nim()] }));
    await pause(SETTLE_MS);
    return await use(room, async () => {
      const { turn } = players[0].scene().globals;
      const player = players.find((it) => it.scene().seat.id === turn);
      const answer = await player.command("take", { count: 1 });
      if (!(await answer.saved)) throw new Error(`A move was not saved: ${answer.reason}`);
    });
  } finally {
    await Promise.all(players.map((player) => player.leave()));
  }
}

export function turns() {
  return withWorkerd({ entry: "meter.js", main: TURNS }, (server) =>
    withTable(server, async (room, move) => {
      const before = await readMeter(server, [room]);
      const began = performance.now();
      for (let made = 1; made <= MOVES; made++) {
        await move();
        await pause(began + made * MOVE_EVERY_MS - performance.now());
      }
      return titled("game of turns", turnsLines(before, await readMeter(server, [room])));
    }),
  );
}

function turnsLines(before, after) {
  const usage = hourly(before, after, everything);
  const movesAnHour = (MOVES * 3_600_000) / (after.at - before.at);
  const timers = before.timersPending + after.timersSet - before.timersSet;
  // Only an object with no timer could hibernate, so with any it is billed for the whole hour.
  const awakeMs = timers > 0 ? 3_600_000 : usage.awakeMs + movesAnHour * REPLICATION_MS;
  const bill = price({ ...usage, awakeMs });
  const once = price(everything(before)).dollars;
  return [
    ["moves", movesAnHour, "/hour"],
    ["alarms", usage.alarms, "/hour"],
    ["incoming messages", usage.messages, "/hour"],
    ["other requests to objects", usage.requests, "/hour"],
    ["rows written", usage.rows, "/hour"],
    ["timers", timers, "", { atMost: 0 }],
    ["duration", bill.gbSeconds, "GB-s/hour"],
    ["opening and joining, once", once, "$"],
    ["a room-hour in all", bill.dollars + once, "$", { atMost: 0.002 }],
  ];
}

async function finished({ players }) {
  const giveUpAt = performance.now() + LONGEST_MATCH_MS;
  while (!players.some(({ client }) => client.phase === "results")) {
    if (performance.now() > giveUpAt) throw new Error("The match did not finish.");
    await pause(100);
  }
}

/** From a room's opening until its replay, if it has one, has been stored and deleted again. */
function wholeMatch(match, size, vars) {
  return withWorkerd({ entry: "meter.js", vars }, (server) =>
    withRooms(server, async (open) => {
      const settings = match === SOCCER && QUICK ? { matchSeconds: 5 } : undefined;
      const room = await open(match, size, { settings });
      const list = () => server.ask(`/api/rooms/${room.code}/replays`);
      // A server makes its ledger only once.
      await list();
      const before = await readMeter(server, [room]);
      await (room.ruleset.match ? finished(room) : pause(PLAY_MS));
      await pause(SETTLE_MS);
      const { replays } = await list();
      for (const { id } of replays) await server.ask("/meter/delete", id);
      const after = await readMeter(server, [room]);
      const usage = hourly(before, after, everything);
      const calls = hourly(before, after, (reading) => reading.replays).requests;
      const { dollars } = price({ ...usage, awakeMs: usage.awakeMs + calls * REPLICATION_MS });
      const bytes = (sum(replays.map((it) => it.bytes)) * 3_600_000) / (after.at - before.at);
      return { ...usage, dollars, bytes, replays: replays.length };
    }),
  );
}

export async function replays() {
  const compare = async (match, size) => {
    const [off, on] = await Promise.all(
      [{ REPLAY_DAYS: 0 }, {}].map((vars) => wholeMatch(match, size, vars)),
    );
    return titled(`recording ${match.game.name} for ${size}`, [
      ["replays stored", on.replays, "", { atLeast: match === SOCCER ? 1 : 0 }],
      ["more rows written", on.rows - off.rows, "/hour"],
      ["more requests to objects", on.requests - off.requests, "/hour"],
      ["stored", on.bytes / 1e6, "MB/hour"],
      ["a room-hour without", off.dollars, "$"],
      ["a room-hour with", on.dollars, "$"],
      ["adds", 100 * (on.dollars / off.dollars - 1), "%", { atMost: 5 }],
    ]);
  };
  return (await Promise.all([compare(SOCCER, 10), compare(ARENA, REFERENCE_SIZE)])).flat();
}

/** From an empty server until its room has been left. `play` resolves to that room. */
function estimateLines(title, main, play) {
  const vars = { DAILY_BUDGET_USD: 1000 };
  return withWorkerd({ entry: "meter.js", main, vars }, async (server) => {
    const room = await play(server);
    await pause(SETTLE_MS);
    const usage = everything(await readMeter(server, [room]));
    const { dollars } = await (await server.object("DIRECTORY", REGISTER)).charge();
    const counted = price({ ...usage, awakeMs: room.awakeMs ?? usage.awakeMs }).dollars;
    return titled(`the daily budget, ${title}`, [
      ["counted, in millionths", counted * 1e6, "$"],
      ["estimated, in millionths", dollars * 1e6, "$"],
      ["the estimate is off by", 100 * Math.abs(dollars / counted - 1), "%", { atMost: 10 }],
    ]);
  });
}

/** The rooms' own estimate of what they spend, beside the meter's count. */
export async function budget() {
  const arena = (server) =>
    withRooms(server, async (open) => {
      const room = await open(ARENA, REFERENCE_SIZE, { public: true });
      await pause(1.5 * PLAY_MS);
      return room;
    });
  const slowTurns = (server) =>
    withTable(server, async (room, move) => {
      for (let i = 0; i < MOVES / 2; i++) await pause(HIBERNATED_MS).then(move);
      // The meter would bill the gaps while people join, though the room then has no timer.
      return { ...room, awakeMs: (MOVES / 2) * REPLICATION_MS };
    });
  const runs = [estimateLines("Arena", undefined, arena), estimateLines("turns", TURNS, slowTurns)];
  return (await Promise.all(runs)).flat();
}

export default async function () {
  // These are counts, not times, so light loads can share the machine.
  const arenas = await Promise.all([
    referenceMatch("default ALARM_MS", {}, { atMost: 0.012 }),
    referenceMatch("ALARM_MS=0", { ALARM_MS: 0 }),
    arenaSizes("default ALARM_MS", {}),
    arenaSizes("ALARM_MS=0", { ALARM_MS: 0 }),
  ]);
  const rows = arenas.flat();
  for (const part of [turns, replays, budget, galaxySizes]) rows.push(...(await part()));
  return rows;
}
