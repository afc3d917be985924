// A project's Tiled maps become plain modules, which wrangler, Vite, tsc and any test runner can all
// import with no plugin.

import { rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { Failure } from "./failure.ts";
import { filesIn, writeIfChanged } from "./files.ts";

const MAP = /\.tm[xj]$/i;

/** Makes dist/maps from src/maps. If any map is refused, nothing is changed. */
export async function importMaps(folder: string): Promise<void> {
  const project = resolve(folder);
  const [from, to] = [join(project, "src/maps"), join(project, "dist/maps")];
  // Hidden files include the "._" twins that macOS leaves on other file systems.
  const maps = filesIn(from).filter(
    (it) => MAP.test(it) && !/(^|[\\/])\./.test(relative(from, it)),
  );
  const modules = new Map<string, { map: string; source: string }>();
  for (const file of maps.sort()) {
    // A project with no maps never loads the parsers.
    const { modulesOf } = await import("./tiled/modules.ts");
    const map = relative(project, file);
    const stem = join(to, relative(from, file).replace(MAP, ""));
    for (const [path, source] of modulesOf(file, stem, project)) {
      const rival = modules.get(path)?.map;
      if (rival)
        throw new Failure(
          `${rival} and ${map} would both be ${relative(project, path)}. Rename one`,
        );
      modules.set(path, { map, source });
    }
  }
  for (const [path, { source }] of modules) writeIfChanged(path, source);
  for (const path of filesIn(to)) if (path.endsWith(".ts") && !modules.has(path)) rmSync(path);
}
