// A version of rivals/coins on a Colyseus server of its own, with Colyseus's own clients.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { buildSync } from "esbuild";
import { WebSocket } from "ws";
import { Random } from "../../../src/sim/maths/random.ts";
import { freePort } from "../../support/server.ts";
import { playStarter } from "../matches/starter.ts";
import { sum } from "./figures.ts";
import { Timers } from "./party.ts";

export const COINS = join(import.meta.dirname, "../rivals/coins");
const START_MS = 30_000;
const FRAME_MS = 1000 / 60;

// Its client would take Node's own WebSocket where there is one, which does not tell of pings.
globalThis.WebSocket = WebSocket;

/** Colyseus has a package.json of its own, so that only those who run this part fetch it. */
export function installColyseus() {
  if (spawnSync("npm", ["ls"], { cwd: COINS }).status === 0) return;
  // Standard output is for the figures.
  execFileSync("npm", ["ci", "--ignore-scripts"], { cwd: COINS, stdio: ["ignore", 2, 2] });
}

async function untilAnswers(origin, server) {
  const deadline = performance.now() + START_MS;
  while (!(await fetch(origin).catch(() => false))) {
    if (server.exitCode !== null || performance.now() > deadline)
      throw new Error("The Colyseus server did not start.");
    await pause(100);
  }
}

/** Runs `use({ origin, pid })` on the version compiled ahead, as it would be deployed. */
async function withServer(version, use) {
  const outfile = join(COINS, "node_modules/.cache", `${version}.mjs`);
  const entryPoints = [join(COINS, version, "server.ts")];
  buildSync({ entryPoints, outfile, bundle: true, format: "esm", packages: "external" });
  const port = await freePort();
  // To reconnect a player it needs the global WebSocket, which Node has by default only from 22.
  const server = spawn(process.execPath, ["--experimental-websocket", outfile], {
    env: { NODE_ENV: "production", PORT: `${port}` },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const origin = `http://127.0.0.1:${port}`;
    await untilAnswers(origin, server);
    return await use({ origin, pid: server.pid });
  } finally {
    server.kill();
    await ended;
  }
}

function tapOf(socket) {
  const tap = { down: [], up: [], closes: 0 };
  const note = (way, bytes) => tap[way].push({ at: performance.now(), bytes });
  const send = socket.send.bind(socket);
  socket.send = (data) => {
    note("up", data.byteLength);
    send(data);
  };
  socket.on("message", (data) => note("down", data.byteLength));
  socket.on("ping", () => {
    note("down", 0);
    note("up", 0);
  });
  socket.on("close", () => tap.closes++);
  return tap;
}

/** Runs `use({ pid, taps, coins })` while that many full rooms play, with the seeds that ours have. */
export function withColyseusRooms(version, { rooms, players }, use) {
  return withServer(version, async ({ origin, pid }) => {
    const { join } = await import(`../rivals/coins/${version}/client.ts`);
    const timers = new Timers();
    const joined = [];
    try {
      for (let i = 0; i < rooms * players; i++) {
        const { room, frame } = await join(origin);
        joined.push({ room, tap: tapOf(room.connection.transport.ws) });
        const keys = { x: 0, y: 0 };
        const random = Random.seeded(100 * Math.floor(i / players) + (i % players));
        playStarter(timers, (input) => Object.assign(keys, input), random);
        timers.every(FRAME_MS, () => frame(timers.now(), keys));
      }
      const states = [...new Map(joined.map(({ room }) => [room.roomId, room.state])).values()];
      if (states.length !== rooms) throw new Error(`Colyseus made ${states.length} rooms.`);
      const coins = () =>
        sum(states.flatMap(({ runners }) => [...runners.values()].map(({ score }) => score)));
      return await use({ pid, taps: joined.map(({ tap }) => tap), coins });
    } finally {
      timers.stop();
      await Promise.all(joined.map(({ room, tap }) => tap.closes > 0 || room.leave()));
    }
  });
}
