// Reads workers/meter.js, and prices what it counts.

import { sum } from "./figures.ts";

/** Cloudflare's list prices for Durable Objects on the paid plan, beyond its allowance, in dollars. */
const PER_REQUEST = 0.15 / 1e6;
const PER_GB_SECOND = 12.5 / 1e6;
const PER_ROW = 1 / 1e6;
const MESSAGES_PER_REQUEST = 20;
const OBJECT_GB = 0.128;

const COUNTS = ["requests", "alarms", "messages", "rows", "awakeMs"];
const HOUR_MS = 3_600_000;

const usage = (count) => Object.fromEntries(COUNTS.map((name) => [name, count(name)]));

export const total = (usages) => usage((name) => sum(usages.map((each) => each[name])));

export async function readMeter(server, rooms) {
  const codes = rooms.map(({ code }) => code);
  const reading = await server.ask("/meter", codes);
  const all = (kind) => total(reading.others.filter((other) => other.kind === kind));
  return {
    ...reading,
    directory: all("directory"),
    players: all("player"),
    replays: all("replay"),
  };
}

/** What the objects that `pick` takes from a reading used between two. */
export function used(before, after, pick) {
  return usage((name) => pick(after)[name] - pick(before)[name]);
}

export function hourly(before, after, pick) {
  const counts = used(before, after, pick);
  return usage((name) => (counts[name] * HOUR_MS) / (after.at - before.at));
}

export function price({ requests, alarms, messages, rows, awakeMs }) {
  const gbSeconds = (awakeMs / 1000) * OBJECT_GB;
  const parts = {
    requests: (requests + alarms + messages / MESSAGES_PER_REQUEST) * PER_REQUEST,
    duration: gbSeconds * PER_GB_SECOND,
    rows: rows * PER_ROW,
  };
  return { ...parts, gbSeconds, dollars: sum(Object.values(parts)) };
}
