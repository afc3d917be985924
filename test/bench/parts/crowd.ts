// One galaxy of 2,000 ships on real workerd: 500 sockets for a minute, and how many are too many.

import { setTimeout as pause } from "node:timers/promises";
import { QUICK, titled } from "../live/figures.ts";
import { GALAXY, observe, withRooms } from "../live/party.ts";
import { withWorkerd } from "../live/workerd.ts";

const SHIPS = QUICK ? 200 : 2000;
const CROWD = QUICK ? 50 : 500;
const CROWD_SECONDS = QUICK ? 4 : 60;
/** A galaxy seats 500 humans, so those beyond are spectators, who are sent as much and send less. */
const STEPS = QUICK ? [25, 50, 75] : [125, 250, 375, 500, 600, 750, 800];
const STEP_SECONDS = QUICK ? 2 : 7;
const SETTLE_MS = 2000;
/** With no pause before a respawn, every seat's ship is in flight. */
const vars = { GAME_CONFIG: { spacewar: { galaxy: { respawnMs: 0 } } } };

/** Late ticks are ridden out by clients. Lost sockets, lost time and missed frames are not. */
function gaveWay({ refused, dropped, percentOffRate, framesOnTime, sendRate }) {
  const keptUp = percentOffRate <= 1 && framesOnTime >= 95 && sendRate >= 9.5;
  return refused > 0 || dropped > 0 || !keptUp;
}

function cause({ refusal, server, generator }) {
  if (refusal) return `it let no more in (${refusal})`;
  if (server.starved > 15) return "the machine had no core to spare";
  if (generator.main + generator.starved > 85) return "the load generator was full, not the room";
  if (server.main > 85) return "the room's one thread was full";
  return "the room's thread had time overall, but stalled";
}

function stepLines(seen) {
  return [
    ["ticks on time", seen.ticksOnTime, "%"],
    ["frames on time", seen.framesOnTime, "%"],
    ["tick rate", seen.ticksPerSecond, "/s"],
    ["send rate", seen.sendRate, "/s"],
    ["dropped or refused", seen.dropped + seen.refused, ""],
    ["server's main thread", seen.server.main, "% core"],
    ["load generator CPU", seen.generator.cpu, "% core"],
  ];
}

function crowdLines(seen) {
  return [
    ["humans seated", seen.humans, "", { atLeast: CROWD }],
    ["bot ships", seen.bots, ""],
    ["real clients; the rest read only headers", Math.min(GALAXY.decoders, CROWD), ""],
    ["failed checksums", seen.mismatches, "", { atMost: 0 }],
    ["dropped or refused", seen.dropped + seen.refused, "", { atMost: 0 }],
    ["ticks on time", seen.ticksOnTime, "%", { atLeast: 99 }],
    ["frames on time", seen.framesOnTime, "%"],
    ["tick rate", seen.ticksPerSecond, "/s"],
    ["send rate", seen.sendRate, "/s", { atLeast: 10 }],
    ["messages received, per socket", seen.messagesDown / CROWD, "/s"],
    ["payload down, per socket", seen.bytesDown / CROWD, "B/s"],
    ["messages in", seen.messagesUp, "/s"],
    ["tick due to first frame, median", seen.tickMedianMs, "ms"],
    ["tick due to first frame, p99", seen.tickP99Ms, "ms"],
    ["tick due to any frame, p99", seen.frameP99Ms, "ms"],
    ["server CPU", seen.server.cpu, "% core"],
    ["server's main thread", seen.server.main, "% core"],
    ["server kept waiting for a core", seen.server.starved, "%"],
    ["load generator CPU", seen.generator.cpu, "% core"],
    ["load generator's event loop delay, p99", seen.generatorStallMs, "ms"],
  ];
}

/** A room that has given way may not answer, and the figures so far should not be lost for that. */
async function headcount(server, { code }) {
  const status = await server.ask(`/api/rooms/${code}`).catch(() => {});
  const count = (bots) => status?.players.filter(({ bot }) => bot === bots).length ?? Number.NaN;
  return { humans: count(false), bots: count(true) };
}

/** Grows one room step by step, as far as the crowd and then until it gives way. */
async function climb(server, open) {
  // Each human after the first replaces a bot, so the number of ships stays the same.
  const room = await open(GALAXY, 1, { bots: SHIPS - 1 });
  const steps = [];
  for (const sockets of STEPS) {
    if (sockets > CROWD && gaveWay(steps.at(-1))) break;
    await room.fill(sockets);
    await pause(SETTLE_MS);
    const seen = await observe(server, [room], sockets === CROWD ? CROWD_SECONDS : STEP_SECONDS);
    steps.push({
      ...seen,
      ...(await headcount(server, room)),
      sockets,
      refused: room.refusals.length,
      refusal: room.refusals[0],
    });
  }
  return steps;
}

export default async function () {
  const steps = await withWorkerd({ vars }, (server) =>
    withRooms(server, (open) => climb(server, open)),
  );
  const mostWith = (holds) => steps.findLast(holds)?.sockets ?? 0;
  const carried = mostWith((step) => !gaveWay(step));
  const failed = steps.find(({ sockets }) => sockets > carried);
  return [
    ...titled(
      `${CROWD} sockets, ${SHIPS} ships, ${CROWD_SECONDS} s`,
      crowdLines(steps.find(({ sockets }) => sockets === CROWD)),
    ),
    ...steps
      .filter(({ sockets }) => sockets !== CROWD)
      .flatMap((step) => titled(`${step.sockets} sockets, ${step.bots} bots`, stepLines(step))),
    ...titled("limits", [
      ["most with 99% of ticks on time", mostWith((step) => step.ticksOnTime >= 99), "sockets"],
      [failed ? "most carried" : "most tried, and carried", carried, "sockets"],
      ...(failed ? [[`gave way, as ${cause(failed)}`, failed.sockets, "sockets"]] : []),
    ]),
  ];
}
