// A build's id: a hash of all that goes into the Worker and the page. A page reloads and a room
// restarts when it changes, so drawing counts as well as rules, and so do the owner's settings.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, relative } from "node:path";
import { type InlineConfig, type Plugin, build as vite } from "vite";
import { CONFIG_FILE } from "../wire/build.ts";
import { SITE_FILE } from "../wire/site.ts";
import { filesIn } from "./files.ts";
import { CODE } from "./package.ts";
import { WRANGLER_FILES } from "./wrangler.ts";

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** `page` is how Vite builds the page. */
export async function fingerprint(project: string, page: InlineConfig): Promise<string> {
  const hash = createHash("sha256");
  const files = new Set([
    ...[CODE, project].flatMap((root) => ["src", "web"].flatMap((it) => filesIn(join(root, it)))),
    ...[...WRANGLER_FILES, CONFIG_FILE, SITE_FILE].map((name) => join(project, name)),
  ]);
  // Only a bundler knows what is imported from elsewhere, so both are bundled once to no output.
  const watch: Plugin = {
    name: "edgecade:fingerprint",
    moduleParsed: ({ id }) => void files.add(id.replace(/\?.*/, "")),
    generateBundle(_, output) {
      // What a stylesheet imports is no module, but it shows in what is made of it.
      const assets = Object.values(output).filter((it) => it.type === "asset");
      const sources = assets.filter((it) => !it.fileName.endsWith(".html")).map((it) => it.source);
      for (const digest of sources.map(digestOf).sort()) hash.update(digest);
    },
  };
  const bundle = (config: InlineConfig): Promise<unknown> =>
    vite({
      ...config,
      plugins: [config.plugins, watch],
      build: { ...config.build, write: false, minify: false },
    });
  await bundle(page);
  // If the Worker is broken, wrangler is about to say how.
  for (const entry of workerEntries(project)) await bundle(worker(project, entry)).catch(() => {});
  files.delete(join(project, "dist/build.ts"));
  const isFile = (path: string): boolean =>
    isAbsolute(path) && existsSync(path) && statSync(path).isFile();
  const name = (file: string): string => relative(project, file);
  for (const file of [...files].filter(isFile).map(name).sort())
    hash.update(file).update(digestOf(readFileSync(join(project, file))));
  return hash.digest("hex").slice(0, 12);
}

function digestOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** The `main` of wrangler's config, in TOML or JSON. Each of its environments may have one. */
function workerEntries(project: string): string[] {
  return WRANGLER_FILES.map((name) => join(project, name))
    .filter((path) => existsSync(path))
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(/\bmain"?\s*[=:]\s*["'](.+?)["']/g)])
    .map(([, entry]) => join(project, entry))
    .filter((entry) => SCRIPT.test(entry) && existsSync(entry));
}

/** Wrangler bundles the Worker, and knows more kinds of import than Vite: none may fail here. */
function worker(project: string, entry: string): InlineConfig {
  const lenient: Plugin = {
    name: "edgecade:lenient",
    enforce: "pre",
    async resolveId(source, importer) {
      const found = await this.resolve(source, importer).catch(() => null);
      return found ?? { id: source, external: true };
    },
    load: (id) =>
      SCRIPT.test(id) || id.endsWith(".json") || !isAbsolute(id)
        ? undefined
        : { code: "export default 0", moduleType: "js" },
  };
  return {
    root: project,
    configFile: false,
    logLevel: "silent",
    plugins: [lenient],
    ssr: { noExternal: true, target: "webworker" },
    build: { ssr: entry, rolldownOptions: { shimMissingExports: true } },
  };
}
