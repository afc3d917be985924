import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { median } from "../live/figures.ts";
import { galaxyOfSize } from "../matches/spacewar.ts";

const ROUNDS = 5;
const RUN = fileURLToPath(new URL("../galaxy-run.ts", import.meta.url));
/** 64 MB in all, counting the young space three times as V8 does. Collecting within it is timed too. */
const HEAP_LIMIT = ["--max-old-space-size=40", "--max-semi-space-size=8"];
/** With no pause before a respawn, every seat's ship is in flight. */
const galaxy = { respawnMs: 0 };

function measure(workload) {
  const args = [...HEAP_LIMIT, "--expose-gc", "--import", "tsx", RUN, JSON.stringify(workload)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

/** `limits` are by the name of a figure. */
function rows(title, figures, limits = {}) {
  return [
    ["ships", "ships in flight", ""],
    ["shots", "shots in flight", ""],
    ["medianMs", "tick, median", "ms"],
    ["p99Ms", "tick, p99", "ms"],
    ["cpuMeanMs", "processor time per tick, mean", "ms"],
    ["peakHeapMb", "heap at its peak, garbage included", "MB"],
    ["liveHeapMb", "heap after a collection", "MB"],
    ["meanBytes", "payload down, average viewer", "B/s"],
    ["mostBytes", "payload down, busiest viewer", "B/s"],
    ["frames", "frames per viewer", "/s"],
    ["checkpointKb", "checkpoint", "kB"],
  ].map(([key, name, unit]) => ({
    name: `${title}: ${name}`,
    value: figures[key],
    unit,
    atMost: limits[key],
  }));
}

/** Figure by figure. */
function medians(runs) {
  const keys = Object.keys(runs[0]);
  return Object.fromEntries(keys.map((key) => [key, median(runs.map((run) => run[key]))]));
}

function round() {
  const full = measure({ ships: 2000, viewers: 200, config: { galaxy } });
  // At the full room's send rate, or the small one would do more for each viewer and flatter the ratio.
  const framesPerSecond = Math.round(full.frames);
  const small = galaxyOfSize(Math.round(20_000 / Math.sqrt(10)));
  const tenth = measure({ ships: 200, viewers: 20, config: { ...small, galaxy, framesPerSecond } });
  // So small that every ship is in every viewer's area.
  const heap = { ...galaxyOfSize(2000), galaxy, spawnClearanceUnits: 0 };
  const crowd = measure({ ships: 2000, viewers: 200, config: heap, warmUpSeconds: 3, seconds: 6 });
  return { full, tenth, crowd };
}

export default function () {
  const rounds = Array.from({ length: ROUNDS }, round);
  const [full, tenth, crowd] = ["full", "tenth", "crowd"].map((name) =>
    medians(rounds.map((it) => it[name])),
  );
  return [
    ...rows("2,000 ships, 200 viewers", full, {
      medianMs: Number((full.tickMs / 3).toFixed(2)),
      p99Ms: Number(full.tickMs.toFixed(2)),
      peakHeapMb: 64,
      meanBytes: 2000,
      mostBytes: 2000,
    }),
    ...rows("a tenth of that", tenth),
    {
      name: "cost of the whole over the tenth",
      value: median(rounds.map((it) => it.full.cpuMeanMs / it.tenth.cpuMeanMs)),
      unit: "times",
      atMost: 15,
    },
    ...rows("all in one place", crowd),
  ];
}
