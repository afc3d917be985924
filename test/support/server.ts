import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { OFFLINE } from "./offline.ts";

export const ROOT = join(import.meta.dirname, "../..");

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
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
        "--cwd",
        project,
        "--ip",
        "127.0.0.1",
        "--port",
        port,
        "--inspector-port",
        await freePort(),
        "--persist-to",
        storage,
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
  return server;
}
