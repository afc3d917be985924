import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import type { Game } from "../sim/define/game.ts";
import { Failure } from "./failure.ts";
import { importMaps } from "./maps.ts";
import { modulePath } from "./package.ts";

const LISTS = ["src/games.ts", "src/games/index.ts"];

/** The games of the project in `folder` or, if it is no project, the bundled ones. */
export async function projectGames(folder: string): Promise<readonly Game[]> {
  const bundled = modulePath("src/games/index");
  const list = LISTS.map((path) => join(folder, path)).find((path) => existsSync(path)) ?? bundled;
  if (list === bundled) return (await import(pathToFileURL(bundled).href)).games;
  await importMaps(folder);
  const { runnerImport } = await import("vite");
  const { module } = await runnerImport<{ games?: unknown }>(list, {
    root: folder,
    logLevel: "silent",
  }).catch((error) => {
    throw new Failure(`${relative(folder, list)} could not be loaded: ${error.message}`);
  });
  if (Array.isArray(module.games)) return module.games;
  throw new Failure(`${relative(folder, list)} must export a list named "games".`);
}
