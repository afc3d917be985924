import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { build } from "../../src/cli/build.ts";
import { modulePath } from "../../src/cli/package.ts";
import { games, platformer } from "../../src/games/index.ts";
import * as standIns from "../../src/sim/define/blank/schema.ts";
import * as schema from "../../src/sim/define/schema.ts";

const from = (path) => `from ${JSON.stringify(path)}`;
const ENGINE = `import { defineGame, loadConfig, schema } ${from(modulePath("src/sim/index"))};`;

/** Builds a page of that script and runs it. `seen` is what it passed to `report`. */
async function page(main) {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "web"));
  writeFileSync(join(folder, "web/main.ts"), main);
  await build(folder);
  const assets = join(folder, "dist/web/assets");
  const name = readdirSync(assets).find((it) => /^index-.*\.js$/.test(it));
  const code = readFileSync(join(assets, name), "utf8");
  const reports = [];
  runInNewContext(code, { report: (value) => reports.push(value) });
  return { code, seen: reports[0] };
}

test("a page has the hooks that it runs, and none of what only the room's use", async () => {
  const { code, seen } = await page(`${ENGINE}
    const bot = (): string => "SECRET é🙂", shared = (): string => "shared";
    const other = { rules: () => "no game's" };
    const game = defineGame({
      id: "g", name: "é🙂", bot, spawn: shared, start: () => "SECRET",
      rules(world: unknown) { return defineGame({ id: "SECRET", chat() {} }); },
      control: () => "control", kinds: { join: { move: () => "move" } },
    });
    report([game.name, game.control(), game.kinds.join.move(), typeof game.bot, shared(), other.rules()]);`);
  expect(seen).toEqual(["é🙂", "control", "move", "function", "shared", "no game's"]);
  expect(code).not.toContain("SECRET");
});

test("a page has no code to check a config, nor the bundled games' defaults", async () => {
  const { code, seen } = await page(`${ENGINE}
    import { games } ${from(modulePath("src/games/index"))};
    const config = loadConfig(schema.group({ lives: schema.whole(1, 9) }), { lives: 3 });
    report([defineGame({ id: "g", config }), ...games].map((game) => game.id));`);
  expect(seen).toEqual(["g", ...games.map((game) => game.id)]);
  expect(code).not.toContain("valibot");
  expect(code).not.toContain(Object.values(platformer.config.defaults.levels)[0].name);
});

test("a page that reads a config's defaults finds the same as the room", async () => {
  const { seen } = await page(`${ENGINE}
    import { games } ${from(modulePath("src/games/index"))};
    const { group, list, lines, table, toggle } = schema;
    const own = loadConfig(group({ a: list(table(lines(9)), 1, 2), b: toggle() }), { b: true, a: [{ m: ["#", "."] }] });
    report(JSON.stringify([own, ...games.map((game) => game.config)].map((it) => it.defaults)));`);
  const own = { a: [{ m: "#\n." }], b: true };
  expect(seen).toBe(JSON.stringify([own, ...games.map((game) => game.config.defaults)]));
});

test("every schema has a stand-in for the page", () => {
  expect(Object.keys(standIns)).toEqual(expect.arrayContaining(Object.keys(schema)));
});

test("a config that is made with Valibot's own builders too still works in a page", async () => {
  const valibot = createRequire(import.meta.url)
    .resolve("valibot")
    .replace(/cjs$/, "mjs");
  const { seen } = await page(`${ENGINE} import * as v ${from(valibot)};
    report(loadConfig(schema.group({ lives: v.optional(schema.whole(1, 9), 3) }), {}));`);
  expect(seen.defaults).toEqual({ lives: 3 });
});
