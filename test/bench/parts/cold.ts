// The CPU that each route takes as the first request of a Worker's life. The free plan allows 10 ms.
// The objects are stand-ins that answer at once, since theirs is another limit.

import { setTimeout as sleep } from "node:timers/promises";
import { mainThreadMs } from "../live/processes.ts";
import { withWorkerd } from "../live/workerd.ts";

const LIVES = 5;
const map = ["S F", ...new Array(59).fill("#".repeat(1000))];
/** Locally a variable may be any size, so this stands in for the config file. */
const GAME_CONFIG = { platformer: { levels: { vast: { name: "Vast", theme: "sky", map } } } };
const ROUTES = [
  ["/api/health"],
  ["/api/games"],
  ["/api/rooms"],
  ["/api/rooms", { game: "platformer", settings: { seats: 4 } }],
  ["/api/rooms", { game: "platformer", settings: { seats: 4 } }, { GAME_CONFIG }],
  ["/api/quick", { game: "spacewar" }],
  ["/api/name", { key: "key", name: "Zoë" }],
  ["/api/rooms/CDFGHJ"],
  ["/api/rooms/CDFGHJ/ws"],
  ["/api/players/ws"],
  ["/r/CDFGHJ"],
];

async function firstRequestMs({ pid, ask }, path, body) {
  const timed = async (...request) => {
    await sleep(50);
    const before = mainThreadMs(pid);
    await ask(...request);
    await sleep(50);
    return mainThreadMs(pid) - before;
  };
  // These wake workerd's own HTTP server, and never reach the shipped code.
  await timed("/nothing", {});
  const floor = await timed("/nothing", body);
  return (await timed(path, body)) - floor;
}

export default async function () {
  const rows = [];
  for (const [path, body, vars] of ROUTES) {
    const times = [];
    while (times.length < LIVES)
      times.push(
        await withWorkerd({ entry: "cold.js", vars }, (it) => firstRequestMs(it, path, body)),
      );
    const value = times.sort((a, b) => a - b)[LIVES >> 1];
    rows.push({
      name: `${body ? "POST" : "GET"} ${path}${vars ? ", with the longest map" : ""}`,
      value,
      unit: "ms",
      atMost: 5,
    });
  }
  return rows;
}
