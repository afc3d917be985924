import { spawn } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { OFFLINE } from "./offline.ts";

export const ROOT = join(import.meta.dirname, "../..");

/**
 * A port for a server that will take seconds to start. It is below those that the system hands out
 * by itself, since one of those could go to another socket meanwhile.
 */
export async function freePort() {
  const port = randomInt(20_000, 32_768);
  const probe = createServer().listen(port, "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  await once(probe.close(), "close");
  return port;
}

const isRunning = (child) => child.exitCode === null && child.signalCode === null;

/**
 * Whether the `wrangler dev` that `child` runs comes to answer at `url`. It is then kept in use.
 *
 * Its proxy and its Worker both close a connection that has been idle for 5 s, and a request sent in
 * the 2 ms between the two is lost: a POST gets a 503, and a GET waits until another request comes.
 * So the connection that is next in line is never left idle, and another request always comes.
 */
async function comesUp(url, child) {
  const healthy = () =>
    fetch(`${url}/api/health`, { signal: AbortSignal.timeout(2000) })
      .then((response) => response.arrayBuffer().then(() => response.ok))
      .catch(() => false);
  const deadline = Date.now() + 120_000;
  while (!(await healthy())) {
    if (!isRunning(child) || Date.now() > deadline) return false;
    await pause(100);
  }
  const timer = setInterval(healthy, 900).unref();
  child.once("exit", () => clearInterval(timer));
  return true;
}

/** Runs a command that serves `server.url`, and adds what it prints to `server.log`. Resolves to its kill. */
export async function launch(server, program, args, options) {
  const child = spawn(program, args, {
    ...options,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  // The whole process group, which is this server's alone, so that workerd dies with wrangler.
  const killGroup = () => isRunning(child) && process.kill(-child.pid, "SIGKILL");
  process.once("exit", killGroup);
  async function kill() {
    process.off("exit", killGroup);
    if (killGroup()) await once(child, "exit");
  }
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      server.log += text;
    });
  }
  if (await comesUp(server.url, child)) return kill;
  await kill();
  throw new Error(`The server did not start:\n${server.log}`);
}

/** The checkout's wrangler.toml without its build step, headed by the run of tests that built dist/. */
const BUILT = join(ROOT, "dist/built.toml");
const THIS_RUN = `# ${process.env.TEST_RUN ?? randomUUID()}\n`;

const isBuilt = () => existsSync(BUILT) && readFileSync(BUILT, "utf8").startsWith(THIS_RUN);

/** Wrangler builds twice at each start. The first server of a run does, and the rest share its page. */
function noteBuilt() {
  const config = readFileSync(join(ROOT, "wrangler.toml"), "utf8")
    .replace(/^\[build\][\s\S]*?\n\r?\n/m, "")
    .replace(/^(main|directory) = "/gm, "$&../");
  writeFileSync(BUILT, THIS_RUN + config);
}

/** `npm start` on loopback, with storage of its own that lasts through `kill` and `start`. */
export async function startServer({ vars = {}, project = ROOT, base = "" } = {}) {
  const port = await freePort();
  const storage = mkdtempSync(join(tmpdir(), "edgecade-"));
  const server = {
    url: `http://127.0.0.1:${port}${base}`,
    log: "",

    async start() {
      const options = [
        project === ROOT && isBuilt() ? `--config=${BUILT}` : `--cwd=${project}`,
        "--ip=127.0.0.1",
        `--port=${port}`,
        "--inspector-port=0",
        `--persist-to=${storage}`,
      ];
      const variables = Object.entries(vars).flatMap(([name, value]) => [
        "--var",
        `${name}:${value}`,
      ]);
      server.kill = await launch(server, "npm", ["start", "--", ...options, ...variables], {
        cwd: ROOT,
        // The build needs ALLOWED_ORIGINS too, and is not shown wrangler's arguments.
        env: { ...process.env, ...OFFLINE, ...vars, NODE_ENV: "production" },
      });
    },

    async stop() {
      await server.kill();
      rmSync(storage, { recursive: true, force: true, maxRetries: 5 });
    },

    /** Returns `{ code, url }`. */
    async createRoom(options) {
      const response = await fetch(`${server.url}/api/rooms`, {
        method: "POST",
        body: JSON.stringify(options),
      });
      if (response.status !== 201) throw new Error(await response.text());
      return response.json();
    },

    async readRoom(code) {
      return (await fetch(`${server.url}/api/rooms/${code}`)).json();
    },
  };
  await server.start();
  if (project === ROOT && !isBuilt()) noteBuilt();
  return server;
}
