// Turns each map into two typed modules: NAME.ts for the rules and NAME.art.ts for the view.

import { readdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Failure } from "../failure.ts";
import { artModule } from "./art-module.ts";
import { read, within } from "./files.ts";
import { Project } from "./format.ts";
import { readMap } from "./map.ts";
import { Classes } from "./properties.ts";
import { rulesModule } from "./rules-module.ts";

const HEADING = "// Made from a Tiled map by `edgecade maps`. Any change here is lost.\n\n";

/** The source of each module by its path. `stem` is the path that they share, with no ending. */
export function modulesOf(file: string, stem: string, project: string): [string, string][] {
  const classes = classesFor(dirname(file), project);
  const map = within(relative(project, file), () => readMap(file));
  const rules = `${stem}.ts`;
  return [
    [rules, HEADING + rulesModule(map, classes)],
    [`${stem}.art.ts`, HEADING + artModule(map, rules)],
  ];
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
