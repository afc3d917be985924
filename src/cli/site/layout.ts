import { cpSync, mkdirSync, mkdtempSync, readdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";

/** Cloudflare reads these at the root alone. */
const AT_ROOT = ["_headers", "_redirects", ".assetsignore"];

/** Cloudflare finds a file by its whole path, so a site at /play must be in a folder of that name. */
export function moveUnder(outDir: string, base: string, fallback: boolean): void {
  const names = readdirSync(outDir).filter((name) => !AT_ROOT.includes(name));
  // By way of another folder, since the site may have one of that name itself.
  const moving = mkdtempSync(join(outDir, "moving-"));
  for (const name of names) renameSync(join(outDir, name), join(moving, name));
  const folder = join(outDir, base);
  mkdirSync(dirname(folder), { recursive: true });
  renameSync(moving, folder);
  if (fallback) cpSync(join(folder, "index.html"), join(outDir, "index.html"));
}
