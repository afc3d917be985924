// Where this package's own files are, whether it runs from its sources or from its compiled lib/.

import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";

/** Holds src/ and web/. */
export const CODE: string = join(import.meta.dirname, "../..");
/** Holds package.json. */
export const HOME: string =
  basename(CODE) === "lib" && extname(import.meta.filename) === ".js" ? join(CODE, "..") : CODE;

export interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly dependencies: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

export const MANIFEST: Manifest = JSON.parse(readFileSync(join(HOME, "package.json"), "utf8"));

/** One of this package's modules, given by its path in the sources without an ending. */
export function modulePath(path: string): string {
  return join(CODE, path + extname(import.meta.filename));
}

/** A wrangler.toml under another name: by default this package's own, so that none drifts from it. */
export function wranglerConfig(name: string, folder: string = HOME): string {
  return readFileSync(join(folder, "wrangler.toml"), "utf8").replace(
    /^name = .*/m,
    `name = "${name}"`,
  );
}
