// Measures one galaxy, given as JSON, and prints JSON. It has a process to itself, so that the heap
// and the compiler's state are those of a room that runs nothing else.

import { galaxyWorkload } from "./matches/spacewar.ts";

const { warmUpSeconds = 20, seconds = 30, ...workload } = JSON.parse(process.argv[2]);
const { room, totals, wait, tick } = galaxyWorkload(workload);
const { sim, ruleset } = room.match;
const count = (kind) => sim.table(ruleset.kind(kind)).rows.length;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

for (let i = 0; i < warmUpSeconds * ruleset.tickRate; i++) {
  wait();
  tick();
}
totals.bytes.fill(0);
totals.frames = 0;

const samples = [];
for (let i = 0; i < seconds * ruleset.tickRate; i++) {
  wait();
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  tick();
  const ms = performance.now() - start;
  const { user, system } = process.cpuUsage(cpu);
  samples.push({
    ms,
    cpuMs: (user + system) / 1000,
    heap: process.memoryUsage().heapUsed,
    ships: count("ship"),
    shots: count("shot"),
  });
}
const all = (name) => samples.map((sample) => sample[name]);
globalThis.gc();

console.log(
  JSON.stringify({
    tickMs: ruleset.tickMs,
    ships: mean(all("ships")),
    shots: mean(all("shots")),
    medianMs: quantile(all("ms"), 0.5),
    p99Ms: quantile(all("ms"), 0.99),
    cpuMeanMs: mean(all("cpuMs")),
    peakHeapMb: Math.max(...all("heap")) / 1e6,
    liveHeapMb: process.memoryUsage().heapUsed / 1e6,
    meanBytes: mean(totals.bytes) / seconds,
    mostBytes: Math.max(...totals.bytes) / seconds,
    frames: totals.frames / totals.bytes.length / seconds,
    checkpointKb: totals.checkpointBytes / 1000,
  }),
);
