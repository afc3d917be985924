import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type Plugin, build as vite } from "vite";
import type { Build } from "../wire/build.ts";
import { Failure } from "./failure.ts";
import { CODE, MANIFEST } from "./package.ts";

/** Makes a project's dist/build.ts and its page, dist/web. */
export async function build(project: string): Promise<void> {
  const web = join(project, "web");
  if (!existsSync(join(web, "main.ts"))) {
    throw new Failure(
      `There is no web/main.ts in ${project}. Make a project with: edgecade new DIR`,
    );
  }
  const outDir = join(project, "dist/web");
  writeBuild(join(project, "dist"), {
    id: fingerprint(project),
    version: MANIFEST.version,
    development: process.env.WRANGLER_COMMAND === "dev",
  });
  try {
    await vite({
      root: web,
      configFile: false,
      logLevel: "silent",
      plugins: [defaultPage(web)],
      oxc: { jsx: { importSource: "preact" } },
      // Nothing is inlined, so that the Content-Security-Policy need not allow data: URLs.
      build: {
        outDir,
        emptyOutDir: true,
        target: "es2022",
        assetsInlineLimit: 0,
        modulePreload: { polyfill: false },
      },
    });
  } catch (error) {
    throw new Failure(explain(error, project));
  }
  cpSync(join(CODE, "web/public"), outDir, { recursive: true, force: false });
}

/** Drawing counts as well as rules: a page reloads when this changes, and so picks up both. */
function fingerprint(project: string): string {
  const hash = createHash("sha256");
  for (const folder of [...new Set([CODE, project])].flatMap((root) => [
    join(root, "src"),
    join(root, "web"),
  ])) {
    const entries = existsSync(folder)
      ? readdirSync(folder, { recursive: true, withFileTypes: true })
      : [];
    const files = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    for (const file of files.sort()) hash.update(relative(folder, file)).update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 12);
}

function writeBuild(dist: string, build: Build): void {
  const path = join(dist, "build.ts");
  const source = `export const build = ${JSON.stringify(build)};\n`;
  // Rewriting the same text would still restart a running dev server.
  if (existsSync(path) && readFileSync(path, "utf8") === source) return;
  mkdirSync(dist, { recursive: true });
  writeFileSync(path, source);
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
