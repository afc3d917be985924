// A project's Tiled maps become plain modules, which wrangler, Vite, tsc and any test runner can all
// import with no plugin.

import { existsSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { filesIn, writeIfChanged } from "./files.ts";

const MAP = /\.tm[xj]$/i;
/** Such as the "._" twin that macOS leaves beside each file on another system's disk. */
const HIDDEN = /(^|[\\/])\./;

/** Makes dist/maps from src/maps. If any map is refused, nothing is changed. */
export async function importMaps(folder: string): Promise<void> {
  const project = resolve(folder);
  const [from, to] = [join(project, "src/maps"), join(project, "dist/maps")];
  const jobs = filesIn(from)
    .map((file) => relative(from, file))
    .filter((name) => MAP.test(name) && !HIDDEN.test(name))
    .sort()
    .map((name) => ({ file: join(from, name), stem: join(to, name.replace(MAP, "")) }));
  // A project with no maps never loads the parsers.
  if (!existsSync(from)) return;
  const modules = (await import("./tiled/modules.ts")).modulesOf(jobs, project);
  for (const [path, source] of modules) writeIfChanged(path, source);
  for (const path of filesIn(to)) if (path.endsWith(".ts") && !modules.has(path)) rmSync(path);
}
