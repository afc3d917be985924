// The package as it reaches an author: installed, outside the checkout, with no sources to fall back on.

import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { ROOT } from "../support/server.ts";
import { attempt, run, serve } from "./user.ts";

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
afterAll(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));

const ORIGINS = {
  "npm pack": () => inject("tarball"),
  // This one sees only what is committed.
  async "a git URL"() {
    return `git+${pathToFileURL(ROOT)}#${(await run(ROOT, "git", "rev-parse", "HEAD")).trim()}`;
  },
};

test.for(Object.keys(ORIGINS))("installed from %s, it serves a room to play in", async (origin) => {
  const folder = join(base, `from ${origin}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await run(folder, "npm", "install", "--no-audit", "--prefer-offline", await ORIGINS[origin]());
  const edgecade = join(folder, "node_modules/.bin/edgecade");

  const server = await serve(folder, edgecade, "dev");
  onTestFinished(() => server.stop());
  const link = await server.createRoom("arena");
  const page = await (await fetch(link)).text();
  const script = await fetch(new URL(/<script[^>]* src="(.+?)"/.exec(page)[1], link));
  expect(script.headers.get("content-type")).toContain("javascript");

  cpSync(join(import.meta.dirname, "player.mjs"), join(folder, "player.mjs"));
  expect(await run(folder, "node", "player.mjs", link)).toBe("playing\n");
  expect(existsSync(join(folder, ".edgecade/rooms"))).toBe(true);

  await run(folder, edgecade, "new", "next");
  expect(readdirSync(join(folder, "next/vendor"))).toEqual([expect.stringMatching(/\.tgz$/)]);

  await server.stop();
  expect(await attempt(folder, edgecade, "watch", link)).toEqual({
    code: 1,
    stdout: "",
    stderr: `error: Cannot reach ${server.url}: ECONNREFUSED.\n`,
  });
});
