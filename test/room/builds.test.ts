import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../src/cli/build.ts";

test("a change to `move` alone makes another build, and no change makes the same", async () => {
  const project = mkdtempSync(join(tmpdir(), "edgecade-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const folder of ["src", "web"]) mkdirSync(join(project, folder));
  writeFileSync(join(project, "web/main.ts"), "");
  const builtWith = async (speed) => {
    writeFileSync(join(project, "src/game.ts"), `export const move = (e) => (e.x += ${speed});`);
    await build(project);
    return readFileSync(join(project, "dist/build.ts"), "utf8");
  };
  const first = await builtWith(4);
  expect(await builtWith(5)).not.toBe(first);
  expect(await builtWith(4)).toBe(first);
});
