// What someone at a terminal does, in folders outside the checkout.

import { execFile } from "node:child_process";
import { OFFLINE } from "../support/offline.ts";
import { freePort, launch } from "../support/server.ts";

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
  const server = {
    url: `http://127.0.0.1:${port}`,
    log: "",
    /** Returns the room's link. */
    async createRoom(game) {
      const body = JSON.stringify({ game });
      return (await (await fetch(`${server.url}/api/rooms`, { method: "POST", body })).json()).url;
    },
  };
  const address = ["--ip", "127.0.0.1", "--port", `${port}`];
  server.stop = await launch(server, program, [...args, ...address], { cwd, env });
  return server;
}
