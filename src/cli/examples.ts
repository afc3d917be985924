// An example is a folder of examples/ that is laid over the template.

import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { Failure } from "./failure.ts";
import { HOME } from "./package.ts";

const EXAMPLES = join(HOME, "examples");
/** The template's own game, which an example replaces whatever it calls its files. */
const STARTER = ["src/game.ts", "web/view.ts", "test/game.test.ts"];
/** What running an example where it lies leaves there. */
const GENERATED = ["dist", "node_modules", ".wrangler", ".dev.vars"];
/** Added to the end of the project's wrangler.toml, so that no example keeps a copy of the rest. */
const EXTRA_CONFIG = "wrangler.extra.toml";

/** What an example's package.json may add to its project's. */
export type Extras = Partial<
  Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>
>;

/** Each example's folder, by its name. */
export function examples(): Map<string, string> {
  const folders = readdirSync(EXAMPLES, { withFileTypes: true }).filter((it) => it.isDirectory());
  return new Map(folders.map(({ name }) => [name, join(EXAMPLES, name)]));
}

export function findExample(name: string): string {
  const known = examples();
  const folder = known.get(name);
  if (folder) return folder;
  const names = [...known.keys()].join(", ");
  throw new Failure(`There is no example "${name}"; the examples are ${names}.`);
}

export function layExample(folder: string, project: string): Extras {
  for (const file of STARTER) rmSync(join(project, file));
  cpSync(folder, project, {
    recursive: true,
    filter: (path) => ![...GENERATED, EXTRA_CONFIG].includes(relative(folder, path)),
  });
  const config = join(folder, EXTRA_CONFIG);
  if (existsSync(config))
    appendFileSync(join(project, "wrangler.toml"), `\n${readFileSync(config, "utf8")}`);
  const manifest = join(folder, "package.json");
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, "utf8")) : {};
}
