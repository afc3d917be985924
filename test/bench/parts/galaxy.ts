// BENCH_AGAINST=PATH also runs the galaxy of the checkout at that path, by turns with this one's. Their
// ratio holds on a slow day, when the times do not.

import { fork } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { QUICK, repeated, titled } from "../live/figures.ts";
import { galaxyOfSize } from "../matches/spacewar.ts";

const RUN = fileURLToPath(new URL("../galaxy-run.ts", import.meta.url));
const HERE = fileURLToPath(new URL("../../..", import.meta.url));
const AGAINST = process.env.BENCH_AGAINST;
const SLICE_SECONDS = 1;
/** V8 counts the young space three times. Collecting within the limit is timed too. */
const YOUNG_MB = 8;

/** With no pause before a respawn, every seat's ship is in flight. */
const galaxy = { respawnMs: 0 };
const FULL = { ships: 2000, viewers: 200, config: { galaxy } };
/** At the full room's send rate, or the small one would do more for each viewer and flatter the ratio. */
const TENTH = {
  ships: 200,
  viewers: 20,
  config: { ...galaxyOfSize(Math.round(20_000 / Math.sqrt(10))), galaxy, framesPerSecond: 10 },
};
/** So small that every ship is in every viewer's area. */
const HEAPED = { ...FULL, config: { ...galaxyOfSize(2000), galaxy, spawnClearanceUnits: 0 } };
const HUMANS = { ...FULL, viewers: 2000, heapMb: 96 };

/** Starts a galaxy in a process of its own, and returns a function that gives it an order. */
async function start({ heapMb = 64, ...workload }) {
  const execArgv = [
    `--max-old-space-size=${heapMb - 3 * YOUNG_MB}`,
    `--max-semi-space-size=${YOUNG_MB}`,
    "--expose-gc",
    "--import=tsx",
  ];
  const child = fork(RUN, [JSON.stringify({ checkout: HERE, ...workload })], { execArgv });
  const ended = new AbortController();
  child.on("exit", (code, signal) => ended.abort(`A galaxy ended with ${code ?? signal}.`));
  const answer = async () => (await once(child, "message", ended))[0];
  await answer();
  return async (order, seconds) => {
    child.send([order, seconds]);
    const result = await answer();
    if (order === "report") child.disconnect();
    return result;
  };
}

/** Galaxies take turns, in an order that keeps reversing, so that a slow spell falls on all alike. */
async function byTurns(workloads, warmUpSeconds, seconds) {
  const galaxies = [];
  for (const workload of workloads) galaxies.push(await start(workload));
  for (const ask of galaxies) await ask("warmUp", QUICK ? 1 : warmUpSeconds);
  for (let slice = 0; slice < (QUICK ? 2 : seconds) / SLICE_SECONDS; slice++) {
    for (const ask of slice % 2 ? galaxies.toReversed() : galaxies)
      await ask("play", SLICE_SECONDS);
  }
  return Promise.all(galaxies.map((ask) => ask("report")));
}

/** `limits` are by the name of a figure. */
function rows(title, runs, limits = {}) {
  const lines = [
    ["ships", "ships in flight", ""],
    ["shots", "shots in flight", ""],
    ["medianMs", "tick, median", "ms"],
    ["p99Ms", "tick, p99", "ms"],
    ["cpuMeanMs", "processor time per tick, mean", "ms"],
    ["frameMicroseconds", "interest and encoding per frame", "µs"],
    ["peakHeapMb", "heap at its peak, garbage included", "MB"],
    ["liveHeapMb", "heap after a collection", "MB"],
    ["meanBytes", "payload down, average viewer", "B/s"],
    ["mostBytes", "payload down, busiest viewer", "B/s"],
    ["frames", "frames per viewer", "/s"],
    ["checkpointKb", "checkpoint", "kB"],
  ];
  return titled(
    title,
    lines.map(([key, name, unit]) => [
      name,
      runs.map((run) => run[key]),
      unit,
      { atMost: limits[key] },
    ]),
  );
}

/** `galaxy:bots` */
export async function bots() {
  const other = AGAINST ? [{ ...FULL, checkout: resolve(AGAINST) }] : [];
  const runs = await repeated(() => byTurns([FULL, TENTH, ...other], 20, 30));
  const [full, tenth, theirs] = [0, 1, 2].map((i) => runs.map((run) => run[i]));
  const over = (others, key) => full.map((run, i) => run[key] / others[i][key]);
  const limits = { medianMs: 7, p99Ms: 16, peakHeapMb: 64, meanBytes: 2000, mostBytes: 2000 };
  const compared = () => [
    ["its tick, median", theirs.map((run) => run.medianMs), "ms"],
    ["its tick, p99", theirs.map((run) => run.p99Ms), "ms"],
    ["our median over its", over(theirs, "medianMs"), "times", { atMost: 0.7 }],
    ["our p99 over its", over(theirs, "p99Ms"), "times", { atMost: 0.7 }],
    ["our processor time over its", over(theirs, "cpuMeanMs"), "times"],
    ["our payload over its", over(theirs, "meanBytes"), "times"],
  ];
  return [
    ...rows("2,000 ships, 200 viewers", full, limits),
    ...rows("a tenth of that", tenth),
    ...titled("the whole over the tenth", [
      ["processor time", over(tenth, "cpuMeanMs"), "times", { atMost: 12 }],
    ]),
    ...(AGAINST ? titled("the other checkout", compared()) : []),
  ];
}

/** `galaxy:heaped` */
export async function heaped() {
  return rows("all in one place", (await repeated(() => byTurns([HEAPED], 3, 6))).flat());
}

/** `galaxy:humans` */
export async function humans() {
  const runs = (await repeated(() => byTurns([HUMANS], 20, 10))).flat();
  const tickMs = Number(runs[0].tickMs.toFixed(2));
  return rows("2,000 humans", runs, { medianMs: tickMs, frameMicroseconds: 20 });
}

export default async function () {
  return [...(await bots()), ...(await heaped()), ...(await humans())];
}
