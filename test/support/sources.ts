import { readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");
const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The source of each of the package's entry points, by the name that an author imports. */
export const SOURCES = Object.fromEntries(
  Object.entries(exports)
    .filter(([, { types }]) => types)
    .map(([path, { types }]) => [
      path.replace(".", "edgecade"),
      join(ROOT, types.replace("lib/", "").replace(".d.ts", ".ts")),
    ]),
);
