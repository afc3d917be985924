// Compiles the package into lib/, as JavaScript with type declarations.

import { execSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

const EMIT =
  "--noEmit false --declaration --rewriteRelativeImportExtensions --rootDir . --outDir lib";

rmSync("lib", { recursive: true, force: true });
// The entry points import the fingerprint, so it must exist for them to compile.
execSync("npm run --silent build", { stdio: "inherit" });
for (const project of ["src", "src/cli", "web"])
  execSync(`tsc -p ${project} ${EMIT}`, { stdio: "inherit" });
for (const ours of ["dist", "src/index.js", "src/index.d.ts", "web/main.js", "web/main.d.ts"]) {
  rmSync(`lib/${ours}`, { recursive: true });
}
cpSync("web", "lib/web", { recursive: true, filter: (path) => !/\.tsx?$|tsconfig/.test(path) });
