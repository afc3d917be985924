// `npm start`: makes a local secret, brings the local database up to date, and runs `wrangler dev`.

import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const WRANGLER = "node_modules/wrangler/bin/wrangler.js";

// Wrangler never deploys this file and git ignores it, so production cannot end up with this secret.
const vars = existsSync(".dev.vars") ? readFileSync(".dev.vars", "utf8") : "";
if (!/^\s*JWT_SECRET\s*=/m.test(vars))
  appendFileSync(".dev.vars", `\nJWT_SECRET=${randomBytes(32).toString("hex")}\n`);

const { values } = parseArgs({ options: { "persist-to": { type: "string" } }, strict: false });
const storage = values["persist-to"] ? ["--persist-to", values["persist-to"]] : [];
const migrate = [WRANGLER, "d1", "migrations", "apply", "DB", "--local", ...storage];
const { status } = spawnSync(process.execPath, migrate, { stdio: ["ignore", "pipe", "inherit"] });
if (status !== 0) process.exit(1);

const dev = [WRANGLER, "dev", ...process.argv.slice(2)];
const server = spawn(process.execPath, dev, { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));
server.on("exit", (code) => process.exit(code ?? 1));
