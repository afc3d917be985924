import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { zipSync } from "fflate";
import { baseOf } from "../client/net/http.ts";
import { SITE_FILE } from "../wire/site.ts";
import { preparePage } from "./build.ts";
import { Failure } from "./failure.ts";
import { filesIn, inScratchFolder } from "./files.ts";
import { bundlePage } from "./page.ts";
import type { Site } from "./site/site.ts";

/** Only Cloudflare reads these. */
const NOT_FOR_PORTALS = ["_headers", "_redirects"];

/** Packs a copy of the page that any static host can serve. Returns the address that it plays on. */
export async function zip(folder: string, out: string, address?: string): Promise<string> {
  const page = await preparePage(folder, false);
  const server = serverOf(page.site, address);
  await inScratchFolder(async (outDir) => {
    await bundlePage({ ...page, outDir, server });
    const files = filesIn(outDir)
      .filter((path) => statSync(path).isFile())
      .map((path) => [relative(outDir, path).replaceAll(sep, "/"), readFileSync(path)] as const)
      .filter(([name]) => !NOT_FOR_PORTALS.includes(name));
    mkdirSync(dirname(out), { recursive: true });
    writeFileSync(out, zipSync(Object.fromEntries(files)));
  });
  return server;
}

function serverOf(site: Site | undefined, address: string | undefined = site?.origin): string {
  if (!address) {
    throw new Failure(
      `Say where the game is deployed: "edgecade zip https://example.com", or a whole address in ${SITE_FILE}.`,
    );
  }
  const server = baseOf(address);
  return server === new URL(server).origin ? server + (site?.settings.base ?? "") : server;
}
