import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type InlineConfig, type Plugin, type Rolldown, build as vite } from "vite";
import type { Build } from "../wire/build.ts";
import { browserCheck, TARGET } from "./browsers.ts";
import { cacheForEver } from "./caching.ts";
import { CHUNKS } from "./chunks.ts";
import { Failure } from "./failure.ts";
import { writeIfChanged } from "./files.ts";
import { fingerprint } from "./fingerprint.ts";
import { readGameConfig } from "./game-config.ts";
import { importMaps } from "./maps.ts";
import { CODE, MANIFEST } from "./package.ts";
import { needsServerCode, withoutServerCode } from "./server-only.ts";
import { allowPanes, SIDE_BY_SIDE_HINT } from "./side-by-side.ts";

/** Makes a project's dist/build.ts, its dist/maps and its page, dist/web. */
export async function build(folder: string): Promise<void> {
  // Vite knows files by their real paths.
  const project = realpathSync(folder);
  const web = join(project, "web");
  if (!existsSync(join(web, "main.ts"))) {
    throw new Failure(
      `There is no web/main.ts in ${project}. Make a project with: edgecade new DIR`,
    );
  }
  const outDir = join(project, "dist/web");
  const stamp = join(project, "dist/build.ts");
  const config = readGameConfig(project);
  const development = process.env.WRANGLER_COMMAND === "dev";
  const stamped = (id: string): Build => ({ id, version: MANIFEST.version, development });
  const page = (id: string, more: Plugin[] = []): InlineConfig => ({
    root: web,
    configFile: false,
    logLevel: "silent",
    plugins: [defaultPage(web), browserCheck(), pageStamp(stamp, stamped(id)), more],
    define: { "import.meta.env.EDGECADE_DEVELOPMENT": development },
    oxc: { jsx: { importSource: "preact" } },
    // Nothing is inlined, so that the Content-Security-Policy need not allow data: URLs.
    build: {
      outDir,
      emptyOutDir: true,
      target: TARGET,
      assetsInlineLimit: 0,
      modulePreload: { polyfill: false },
      rolldownOptions: { output: { codeSplitting: CHUNKS } },
    },
  });
  const fail = (error: unknown): never => {
    throw new Failure(explain(error, project));
  };
  await importMaps(project);
  // An import of it must resolve before the id is known.
  if (!existsSync(stamp)) writeStamp(stamp, stamped(""));
  const id = await fingerprint(project, page("")).catch(fail);
  writeStamp(stamp, { ...stamped(id), ...(config && { config }) });
  const bundle = (more?: Plugin[]): Promise<Rolldown.RolldownOutput> =>
    vite(page(id, more)).catch(fail) as Promise<Rolldown.RolldownOutput>;
  const lean = await bundle(withoutServerCode());
  const { output } = needsServerCode(lean) ? await bundle() : lean;
  cpSync(join(CODE, "web/public"), outDir, { recursive: true, force: false });
  if (development) {
    allowPanes(outDir);
    console.log(SIDE_BY_SIDE_HINT);
  }
  const hashed = output.map((it) => it.fileName).filter((name) => name.startsWith("assets/"));
  cacheForEver(outDir, hashed);
}

function sourceOf(build: Build): string {
  return `export const build = ${JSON.stringify(build)};\n`;
}

function writeStamp(path: string, build: Build): void {
  writeIfChanged(path, sourceOf(build));
}

/** Gives the page a dist/build.ts without the owner's config, which may be large. */
function pageStamp(path: string, build: Build): Plugin {
  return {
    name: "edgecade:stamp",
    enforce: "pre",
    load: (id) => (relative(id, path) === "" ? sourceOf(build) : undefined),
  };
}

/** Stands in for web/index.html in a project that has none of its own. */
function defaultPage(web: string): Plugin {
  const page = join(web, "index.html");
  const isPage = (id: string): boolean => relative(id, page) === "";
  return {
    name: "edgecade:page",
    enforce: "pre",
    apply: () => !existsSync(page),
    resolveId: (id) => (isPage(id) ? id : undefined),
    load: (id) => (isPage(id) ? readFileSync(join(CODE, "web/index.html"), "utf8") : undefined),
  };
}

function explain(error: unknown, project: string): string {
  const { message, id, loc } = Object(error).errors?.[0] ?? error;
  const [cause] = stripVTControlCharacters(String(message)).split("\n");
  const file = loc?.file ?? id;
  const where = file ? `${relative(project, file)}${loc ? `:${loc.line}` : ""}: ` : "";
  return `The page could not be built. ${where}${cause}`;
}
