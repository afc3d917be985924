import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.ts";
import { SOURCES } from "./sources.ts";

/** An empty folder that can import the checkout's dependencies. It is left there to be looked at. */
export function scratch(name) {
  const folder = join(ROOT, "test-results", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Type-checks files as a new project would, but against the sources. Returns each error's text. */
export function typeErrors(folder, include) {
  const paths = Object.fromEntries(Object.entries(SOURCES).map(([name, path]) => [name, [path]]));
  const config = {
    extends: join(ROOT, "template/tsconfig.json"),
    compilerOptions: { paths },
    include,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  return `${stdout}${stderr}`.split(/\n(?! )/).filter(Boolean);
}
