// How Vite bundles a project's page, for its own Worker or for a portal.

import { cpSync, existsSync, realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { type InlineConfig, type Plugin, type Rolldown, build as vite } from "vite";
import type { Build } from "../wire/build.ts";
import { browserCheck, TARGET } from "./browsers.ts";
import { CHUNKS } from "./chunks.ts";
import { Failure } from "./failure.ts";
import { CODE } from "./package.ts";
import { needsServerCode, withoutServerCode } from "./server-only.ts";
import { branding, defaultPage } from "./site/html.ts";
import type { Site } from "./site/site.ts";

export interface Page {
  readonly project: string;
  readonly outDir: string;
  readonly site: Site | undefined;
  /** What the page finds in dist/build.ts. */
  readonly build: Build;
  /** The Worker's address, in a copy for a portal. */
  readonly server?: string;
}

/** Its real path, which is how Vite knows files. */
export function findProject(folder: string): string {
  const project = realpathSync(folder);
  if (existsSync(join(project, "web/main.ts"))) return project;
  throw new Failure(`There is no web/main.ts in ${project}. Make a project with: edgecade new DIR`);
}

export function viteConfig(
  { project, outDir, site, build, server }: Page,
  more: Plugin[] = [],
): InlineConfig {
  const web = join(project, "web");
  // Nobody knows in which folder a portal will put its copy.
  const base = server ? "./" : `${site?.settings.base ?? ""}/`;
  return {
    root: web,
    base,
    configFile: false,
    logLevel: "silent",
    plugins: [
      defaultPage(web),
      branding(site, base),
      browserCheck(base),
      stamp(project, build),
      more,
    ],
    define: {
      "import.meta.env.EDGECADE_DEVELOPMENT": build.development,
      "import.meta.env.EDGECADE_SERVER": JSON.stringify(server ?? ""),
    },
    oxc: { jsx: { importSource: "preact" } },
    // Nothing is inlined, since the Content-Security-Policy allows no font or sound in a data: URL.
    build: {
      outDir,
      emptyOutDir: true,
      target: TARGET,
      assetsInlineLimit: 0,
      // It would save some parts a round trip, but name every chunk in the script that all links load.
      modulePreload: false,
      // What is still a `const` can be inlined by the minifier.
      rolldownOptions: { output: { topLevelVar: false, codeSplitting: CHUNKS } },
    },
  };
}

/** Writes the page into its `outDir`, and returns the files that have a hash in their name. */
export async function bundlePage(page: Page): Promise<string[]> {
  const bundle = (more?: Plugin[]): Promise<Rolldown.RolldownOutput> =>
    vite(viteConfig(page, more)).catch(failIn(page.project)) as Promise<Rolldown.RolldownOutput>;
  const lean = await bundle(withoutServerCode());
  const { output } = needsServerCode(lean) ? await bundle() : lean;
  cpSync(join(CODE, "web/public"), page.outDir, {
    recursive: true,
    force: false,
    filter: (path) => !(page.site?.assets.icon && basename(path) === "icon.svg"),
  });
  return output.map((it) => it.fileName).filter((name) => name.startsWith("assets/"));
}

export function sourceOf(build: Build): string {
  return `export const build = ${JSON.stringify(build)};\n`;
}

/** Gives the page a dist/build.ts without the owner's config, which may be large. */
function stamp(project: string, build: Build): Plugin {
  const path = join(project, "dist/build.ts");
  return {
    name: "edgecade:stamp",
    enforce: "pre",
    load: (id) => (relative(id, path) === "" ? sourceOf(build) : undefined),
  };
}

/** Catches an error of Vite's, and says in one line where it is. */
export function failIn(project: string): (error: unknown) => never {
  return (error) => {
    const { message, id, loc } = Object(error).errors?.[0] ?? error;
    const [cause] = stripVTControlCharacters(String(message)).split("\n");
    const file = loc?.file ?? id;
    const where = file ? `${relative(project, file)}${loc ? `:${loc.line}` : ""}: ` : "";
    throw new Failure(`The page could not be built. ${where}${cause}`);
  };
}
