// Reads workers/meter.js, and prices what it counts.

import { sum } from "./figures.ts";

export { price, REPLICATION_MS } from "../../../src/edge/prices.ts";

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
