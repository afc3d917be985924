// Gives each example the dist/ that its imports need, so that it can be checked where it lies.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { examples } from "../src/cli/examples.ts";
import { importMaps } from "../src/cli/maps.ts";

for (const folder of examples().values()) {
  await importMaps(folder);
  mkdirSync(join(folder, "dist"), { recursive: true });
  writeFileSync(join(folder, "dist/build.ts"), 'export { build } from "../../../dist/build.ts";\n');
}
