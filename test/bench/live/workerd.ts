// The Worker as it would be deployed, on a workerd of its own. `wrangler dev` would not do: it builds
// with development checks on, and puts a proxy in front.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Miniflare } from "miniflare";
import { OFFLINE } from "../../support/offline.ts";
import { ROOT } from "../../support/server.ts";
import { childrenNamed } from "./processes.ts";

Object.assign(process.env, OFFLINE);

const bundles = new Map();
let launched = Promise.resolve();

function bundle(main) {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-bundle-"));
  try {
    execFileSync("npx", ["wrangler", "deploy", main, "--dry-run", "--outdir", folder], {
      cwd: ROOT,
      env: { ...process.env, NODE_ENV: "production" },
      stdio: "pipe",
      timeout: 120_000,
    });
    return readFileSync(join(folder, `${basename(main, ".ts")}.js`), "utf8");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function launch(options) {
  const others = childrenNamed("workerd");
  const miniflare = new Miniflare(options);
  try {
    const { origin } = await (options.assets ? miniflare.ready : miniflare.unsafeGetDirectURL());
    const started = childrenNamed("workerd").filter((pid) => !others.includes(pid));
    if (started.length !== 1) throw new Error(`Expected one new workerd, not ${started.length}.`);
    return { miniflare, origin, pid: started[0] };
  } catch (error) {
    await miniflare.dispose();
    throw error;
  }
}

/** Miniflare does not tell its workerd's id, so only one may be starting at a time. */
function inTurn(options) {
  launched = launched.catch(() => {}).then(() => launch(options));
  return launched;
}

/** A GET or, with a body, a POST. On its own connection: workerd closes idle ones under a busy caller. */
async function ask(origin, path, body) {
  const response = await fetch(origin + path, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: { Connection: "close" },
    signal: AbortSignal.timeout(20_000),
  });
  if (!response.ok)
    throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

const moduleOf = (name, contents) => ({ type: "ESModule", path: join(ROOT, name), contents });

/**
 * Runs `use(server)`, and stops the server whatever happens. `entry` names a file in workers/ to run
 * instead, which may import the bundle as "./shipped.js". Requests go straight to the Worker unless
 * `page` is set, which puts the assets and their router in front of it. `main` is the Worker to bundle.
 */
export async function withWorkerd(
  { vars, entry, page = false, inspect = false, main = "src/index.ts" },
  use,
) {
  if (!bundles.has(main)) bundles.set(main, bundle(main));
  const { unstable_getMiniflareWorkerOptions } = await import("wrangler");
  const { workerOptions } = unstable_getMiniflareWorkerOptions(join(ROOT, "wrangler.toml"));
  const modules = [moduleOf("shipped.js", bundles.get(main))];
  if (entry) {
    const source = readFileSync(new URL(`workers/${entry}`, import.meta.url), "utf8");
    modules.unshift(moduleOf(entry, source));
  }
  const { miniflare, origin, pid } = await inTurn({
    ...workerOptions,
    name: "edgecade",
    modules,
    modulesRoot: ROOT,
    bindings: { ...workerOptions.bindings, ...vars },
    assets: page ? workerOptions.assets : undefined,
    host: "127.0.0.1",
    cf: false,
    unsafeDirectSockets: page ? [] : [{ host: "127.0.0.1" }],
    inspectorPort: inspect ? 0 : undefined,
    // Standard output is for the figures, and only errors are worth showing beside them.
    handleRuntimeStdio(logs, errors) {
      logs.resume();
      errors.on("data", (text) => process.stderr.write(text));
    },
  });
  try {
    return await use({
      origin,
      pid,
      inspector: inspect && new URL("/core:user:edgecade", await miniflare.getInspectorURL()).href,
      object: async (binding, name) =>
        (await miniflare.getDurableObjectNamespace(binding)).getByName(name),
      ask: (path, body) => ask(origin, path, body),
    });
  } finally {
    await miniflare.dispose();
  }
}
