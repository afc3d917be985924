import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../support/server.ts";
import { run } from "./user.ts";

/** Packing compiles lib/ anew, which `edgecade new` copies. So it is done once, before any test. */
export async function setup({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  provide("tarball", join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}
