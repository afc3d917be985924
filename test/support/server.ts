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
  let child = null;
  // The whole process group, which is this server's alone, so that workerd dies with wrangler.
  const killGroup = () => process.kill(-child.pid, "SIGKILL");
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
      child = spawn("npm", ["start", "--", ...options, ...variables], {
        cwd: ROOT,
        // The build needs ALLOWED_ORIGINS too, and is not shown wrangler's arguments.
        env: { ...process.env, ...OFFLINE, ...vars, NODE_ENV: "production" },
        detached: true,
        stdio: ["ignore", "pipe", "pipe"],
      });
      process.once("exit", killGroup);
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          server.log += text;
        });
      }
      for (
        const deadline = Date.now() + 90_000;
        child.exitCode === null && Date.now() < deadline;
        await pause(100)
      ) {
        const health = await fetch(`${server.url}/api/health`, {
          signal: AbortSignal.timeout(2000),
        }).catch(() => {});
        if (health?.ok) return;
      }
      throw new Error(`The server did not start:\n${server.log}`);
    },

    async kill() {
      process.off("exit", killGroup);
      if (child.exitCode !== null || child.signalCode !== null) return;
      killGroup();
      await once(child, "exit");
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
