import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

/** Everything under that folder, at any depth, folders included. */
export function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((it) => join(folder, it));
}

/** Rewriting the same text would still restart a running dev server. */
export function writeIfChanged(path: string, content: string | Buffer): void {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(content))) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** Makes one folder hold what another does, and touches no file that is already right. */
export function mirror(from: string, to: string): void {
  const isFile = (path: string): boolean | undefined =>
    existsSync(path) ? statSync(path).isFile() : undefined;
  for (const path of filesIn(to).reverse()) {
    if (isFile(path) !== isFile(join(from, relative(to, path)))) rmSync(path, { recursive: true });
  }
  for (const path of filesIn(from).filter(isFile))
    writeIfChanged(join(to, relative(from, path)), readFileSync(path));
}

export async function inScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
