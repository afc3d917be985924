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

/** This package's own wrangler.toml, for another project, so that the two cannot drift apart. */
export function wranglerConfig(name: string): string {
  return readFileSync(join(HOME, "wrangler.toml"), "utf8").replace(
    /^name = .*/m,
    `name = "${name}"`,
  );
}
