// Turns each map into two typed modules: NAME.ts for the rules and NAME.art.ts for the view.

import { readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Failure } from "../failure.ts";
import { artModule } from "./art-module.ts";
import { read, within } from "./files.ts";
import { Project } from "./format.ts";
import { readMap } from "./map.ts";
import { Classes } from "./properties.ts";
import { describeObjects, rulesModule, typeOfObjects } from "./rules-module.ts";

const HEADING = "// Made from a Tiled map by `edgecade maps`. Any change here is lost.\n\n";

export interface Job {
  readonly file: string;
  /** The path that the map's modules share, with no ending. */
  readonly stem: string;
}

/** The source of each module, by its path. */
export function modulesOf(jobs: readonly Job[], project: string): Map<string, string> {
  const name = (path: string): string => relative(project, path);
  const maps = jobs.map(({ file, stem }) => {
    const classes = classesFor(dirname(file), project);
    const map = within(name(file), () => readMap(file));
    return { file, stem, classes, map, objects: describeObjects(map, classes) };
  });
  // One type for every map's objects, so that the same code reads any level's.
  const objectType = typeOfObjects(maps.flatMap(({ objects }) => objects));
  const modules = new Map<string, string>();
  for (const { file, stem, classes, map, objects } of maps) {
    const rival = jobs.find((it) => it.file !== file && [stem, `${stem}.art`].includes(it.stem));
    if (rival)
      throw new Failure(
        `${name(file)} and ${name(rival.file)} would both be ${name(rival.stem)}.ts. Rename one`,
      );
    const rules = `${stem}.ts`;
    modules.set(rules, HEADING + rulesModule(map, classes, objects, objectType));
    modules.set(`${stem}.art.ts`, HEADING + artModule(map, rules));
  }
  return modules;
}

/** Those of the Tiled project in that folder, or in the nearest one above it. */
function classesFor(folder: string, project: string): Classes {
  const [file, another] = readdirSync(folder)
    .filter((name) => name.endsWith(".tiled-project"))
    .map((name) => relative(project, join(folder, name)));
  if (another) throw new Failure(`${file} and ${another} both define classes. Keep one of them`);
  if (file)
    return within(file, () => new Classes(read(Project, join(project, file)).propertyTypes));
  return folder === project ? new Classes([]) : classesFor(dirname(folder), project);
}
