import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Build, CONFIG_FILE } from "../wire/build.ts";
import { cacheForEver } from "./caching.ts";
import { inScratchFolder, mirror, writeIfChanged } from "./files.ts";
import { fingerprint } from "./fingerprint.ts";
import { readJsonFile } from "./json-file.ts";
import { importMaps } from "./maps.ts";
import { MANIFEST } from "./package.ts";
import { bundlePage, failIn, findProject, type Page, sourceOf, viteConfig } from "./page.ts";
import { inQueue } from "./queue.ts";
import { addSources, allowFraming, allowPanes, moveRules } from "./site/headers.ts";
import { moveUnder } from "./site/layout.ts";
import { readSite } from "./site/site.ts";
import { fallsBackOnPage, framingSites } from "./wrangler.ts";

/** Makes a project's dist/build.ts, its dist/maps and its page, dist/web. */
export async function build(folder: string): Promise<void> {
  const development = process.env.WRANGLER_COMMAND === "dev";
  const project = findProject(folder);
  await inQueue(join(project, "dist"), development, () => writeAll(project, development));
}

async function writeAll(project: string, development: boolean): Promise<void> {
  const page = await preparePage(project, development);
  const { outDir, site } = page;
  // The Worker checks what it says.
  const config = JSON.stringify(readJsonFile(project, CONFIG_FILE, "{}"));
  const framers = await framingSites(project, development);
  writeStamp(project, {
    ...page.build,
    ...(config && { config }),
    ...(development && { framers }),
  });
  // Wrangler builds again just as it starts, and would list and serve a folder that was half written.
  await inScratchFolder(async (scratch) => {
    await writePage({ ...page, outDir: scratch }, framers);
    mirror(scratch, outDir);
  });
  if (development) {
    const base = site?.settings.base ?? "";
    console.log(`To play as several players side by side, open ${base}/dev on this server.`);
  }
}

async function writePage(page: Page, framers: string[]): Promise<void> {
  const { project, outDir, site } = page;
  const { development } = page.build;
  const hashed = await bundlePage(page);
  const base = site?.settings.base ?? "";
  const fallback = fallsBackOnPage(project);
  // The Worker fetches the side-by-side page by this path, for the headers that go with it.
  if (development && !fallback) cpSync(join(outDir, "index.html"), join(outDir, "dev/index.html"));
  if (base) moveUnder(outDir, base, fallback);
  const path = join(outDir, "_headers");
  const headers = allowFraming(
    addSources(moveRules(readFileSync(path, "utf8"), base), site?.csp),
    framers,
  );
  writeFileSync(path, development ? allowPanes(headers, base) : headers);
  cacheForEver(
    outDir,
    hashed.map((name) => `${base}/${name}`.slice(1)),
  );
}

/** Makes all that the page imports, and works out the build's id. */
export async function preparePage(folder: string, development: boolean): Promise<Page> {
  const project = findProject(folder);
  const site = readSite(project);
  const build = {
    id: "",
    version: MANIFEST.version,
    development,
    ...(site && { site: site.settings }),
  };
  const page = { project, outDir: join(project, "dist/web"), site, build };
  await importMaps(project);
  // An import of it must resolve before the id is known.
  if (!existsSync(join(project, "dist/build.ts"))) writeStamp(project, build);
  const id = await fingerprint(project, viteConfig(page)).catch(failIn(project));
  return { ...page, build: { ...build, id } };
}

function writeStamp(project: string, build: Build): void {
  writeIfChanged(join(project, "dist/build.ts"), sourceOf(build));
}
