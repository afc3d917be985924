// What someone at a terminal does, in folders outside the checkout.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { OFFLINE } from "../support/offline.ts";
import { comesUp, freePort } from "../support/server.ts";

/** What `npm run` and the test runner add, which would point the user's npm back at the checkout. */
const OURS = /^(npm_(package|lifecycle|config_(local_)?prefix)|VITEST|NODE_ENV$|NODE_PATH$)/;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name))),
  ...OFFLINE,
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(":"),
  NO_COLOR: "1",
};

/** Resolves to `{ code, stdout, stderr }`, whatever the code. */
export function attempt(cwd, program, ...args) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd, env, timeout: 540_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** Resolves to what the command printed, and throws if it fails. */
export async function run(cwd, ...command) {
  const { code, stdout, stderr } = await attempt(cwd, ...command);
  if (code !== 0) throw new Error(`${command.join(" ")} ended with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** Starts a command that takes --ip and --port, and waits until it answers. */
export async function serve(cwd, program, ...args) {
  const port = await freePort();
  const child = spawn(program, [...args, "--ip", "127.0.0.1", "--port", `${port}`], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const running = () => child.exitCode === null && child.signalCode === null;
  // The whole process group, which is this server's alone, so that workerd dies with wrangler.
  const killGroup = () => running() && process.kill(-child.pid, "SIGKILL");
  process.once("exit", killGroup);
  const server = {
    url: `http://127.0.0.1:${port}`,
    log: "",
    async stop() {
      process.off("exit", killGroup);
      if (killGroup()) await once(child, "exit");
    },
    /** Returns the room's link. */
    async createRoom(game) {
      const body = JSON.stringify({ game });
      return (await (await fetch(`${server.url}/api/rooms`, { method: "POST", body })).json()).url;
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      server.log += text;
    });
  }
  if (await comesUp(server.url, child)) return server;
  await server.stop();
  throw new Error(`The server did not start:\n${server.log}`);
}
