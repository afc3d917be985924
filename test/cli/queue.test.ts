import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { build } from "../../src/cli/build.ts";
import { filesIn } from "../../src/cli/files.ts";
import { bundlePage } from "../../src/cli/page.ts";

vi.mock("../../src/cli/page.ts", { spy: true });
const actual = await vi.importActual("../../src/cli/page.ts");

let folder = "";
const save = (word) =>
  writeFileSync(join(folder, "web/main.ts"), `console.log("saved ${word}", ${word}.length);`);
const served = () =>
  filesIn(join(folder, "dist/web/assets")).flatMap(
    (path) => /saved (\w+)/.exec(readFileSync(path, "utf8"))?.[1] ?? [],
  );

/** Starts a build, and holds it once it has read its sources. Resolves to what lets it finish. */
function heldBuild() {
  return new Promise((held) => {
    bundlePage.mockImplementationOnce(async (page) => {
      const names = await actual.bundlePage(page);
      await new Promise((go) => held(() => Promise.all([go(), finished])));
      return names;
    });
    const finished = build(folder);
  });
}

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  mkdirSync(join(folder, "web"));
  save("first");
  bundlePage.mockClear();
  vi.stubEnv("WRANGLER_COMMAND", "dev");
  vi.spyOn(console, "log").mockImplementation(() => {});
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

test("saves made during a build are all served after it, by one more build", async () => {
  const finish = await heldBuild();
  const builds = ["second", "third", "last"].map((word) => {
    save(word);
    return build(folder).then(served);
  });
  await finish();
  expect(await Promise.all(builds)).toEqual([["last"], ["last"], ["last"]]);
  expect(bundlePage).toHaveBeenCalledTimes(2);
});

test("a build that fails stands in for no other, and holds none up", async () => {
  const finish = await heldBuild();
  save("(");
  const builds = Promise.allSettled([build(folder), build(folder)]);
  await finish();
  expect((await builds).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  save("mended");
  await build(folder);
  expect(served()).toEqual(["mended"]);
});

test("a build for a deploy neither stands in for the dev server's nor is skipped", async () => {
  const finish = await heldBuild();
  const builds = ["dev", "deploy", "deploy"].map((command) => {
    vi.stubEnv("WRANGLER_COMMAND", command);
    return build(folder);
  });
  await Promise.all([finish(), ...builds]);
  const kinds = bundlePage.mock.calls.map(([page]) => page.build.development);
  expect(kinds.sort()).toEqual([false, false, true, true]);
});

test("the lock of a build that was killed is taken over", async () => {
  const lock = join(folder, "dist/last-build.txt.lock");
  mkdirSync(lock, { recursive: true });
  utimesSync(lock, 0, 0);
  await build(folder);
  expect(served()).toEqual(["first"]);
  expect(filesIn(join(folder, "dist"))).not.toContain(lock);
});
