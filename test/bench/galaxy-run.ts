// Runs one galaxy, of any checkout, a slice at a time as its parent asks. It has a process to itself, so
// that the heap and the compiler's state are those of a room that runs nothing else.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { checkout, ...workload } = JSON.parse(process.argv[2]);
const source = pathToFileURL(join(checkout, "test/bench/matches/spacewar.ts"));
const { galaxyWorkload } = await import(source.href);
const { room, totals, wait, tick } = galaxyWorkload(workload);
const { sim, ruleset } = room.match;
const count = (kind) => sim.table(ruleset.kind(kind)).size;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Interest and encoding. The first release keeps its broadcast elsewhere, and goes without this figure. */
let sendingMs = 0;
const broadcast = room.streams?.broadcast;
const send = broadcast?.send.bind(broadcast);
if (broadcast) {
  broadcast.send = (...viewers) => {
    const start = performance.now();
    const bytes = send(...viewers);
    sendingMs += performance.now() - start;
    return bytes;
  };
}

let samples = [];
let ticks = 0;

function sample() {
  wait();
  ticks++;
  const [cpu, start] = [cpuMs(), performance.now()];
  tick();
  return {
    ms: performance.now() - start,
    cpuMs: cpuMs() - cpu,
    heap: process.memoryUsage().heapUsed,
    ships: count("ship"),
    shots: count("shot"),
  };
}

const orders = {
  play(seconds) {
    // Another process has just had the processor's cache, so the first tick does not count.
    sample();
    for (let i = 0; i < seconds * ruleset.tickRate; i++) samples.push(sample());
  },

  warmUp(seconds) {
    orders.play(seconds);
    samples = [];
    totals.bytes.fill(0);
    totals.frames = ticks = sendingMs = 0;
  },

  report() {
    const all = (name) => samples.map((each) => each[name]);
    const seconds = ticks / ruleset.tickRate;
    globalThis.gc();
    return {
      tickMs: ruleset.tickMs,
      ships: mean(all("ships")),
      shots: mean(all("shots")),
      medianMs: quantile(all("ms"), 0.5),
      p99Ms: quantile(all("ms"), 0.99),
      cpuMeanMs: mean(all("cpuMs")),
      frameMicroseconds: (1000 * sendingMs) / totals.frames,
      peakHeapMb: Math.max(...all("heap")) / 1e6,
      liveHeapMb: process.memoryUsage().heapUsed / 1e6,
      meanBytes: mean(totals.bytes) / seconds,
      mostBytes: Math.max(...totals.bytes) / seconds,
      frames: totals.frames / totals.bytes.length / seconds,
      checkpointKb: totals.checkpointBytes / 1000,
    };
  },
};

process.on("message", ([order, seconds]) => process.send(orders[order](seconds) ?? null));
process.send("ready");
