// Tiled maps in a project: its types, its build and the commands that load its games.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { build } from "../../src/cli/build.ts";
import { projectGames } from "../../src/cli/games.ts";
import { importMaps } from "../../src/cli/maps.ts";
import { layer, mapProject, svg, TILES, tmx } from "../support/maps.ts";
import { ROOT } from "../support/server.ts";

const spawn = (team) =>
  `<object type="spawn"><properties><property name="team" type="int" value="${team}"/></properties></object>`;
const MAZE = tmx(`${layer("walls", [1, 0, 3, 0, 0, 2])}
  <objectgroup name="things">${spawn(1)}${spawn(2)}<object type="exit"/></objectgroup>`);
const from = (path) => JSON.stringify(join(ROOT, path));

test("a map's classes, layers and properties are types, under the template's settings", async () => {
  const { folder } = mapProject({
    "maze.tmx": MAZE,
    "more/cave.tmx": tmx(
      `${layer("walls", [1, 1, 1, 1, 1, 1])}<objectgroup name="things">${spawn(1)}</objectgroup>`,
    ),
    "more/tiles.tsx": TILES["tiles.tsx"].replace("tiles.svg", "../tiles.svg"),
    "bare.tmx": tmx(""),
    "../use.ts": `import type { Grid } from ${from("src/sim/define/grid.ts")};
      import { tilemap } from ${from("web/kit/tilemap.ts")};
      import bare from "../dist/maps/bare.art.ts";
      import art from "../dist/maps/maze.art.ts";
      import maze from "../dist/maps/maze.ts";
      import cave from "../dist/maps/more/cave.ts";
      declare const map: typeof maze | typeof cave;
      declare const all: Grid<"floor" | "wall" | "crate">;
      declare const few: Grid<"floor" | "wall">;
      declare const ctx: CanvasRenderingContext2D;
      all.fill((x, y) => map.layers.walls.get(x, y)?.class ?? "floor");
      const teams: number[] = map.objects.filter((it) => it.class === "spawn").map((it) => it.properties.team);
      tilemap(art).draw(ctx, { cells: { walls: all }, layers: ["things"] });
      tilemap(bare);
      // @ts-expect-error
      few.fill((x, y) => maze.layers.walls.get(x, y)?.class ?? "floor");
      // @ts-expect-error
      maze.objects.filter((it) => it.class === "spwan");
      // @ts-expect-error
      maze.objects.map((it) => it.properties.team);
      // @ts-expect-error
      const hp: number = maze.layers.walls.get(0, 0)!.properties.hp;
      // @ts-expect-error
      maze.layers.wals;
      // @ts-expect-error
      tilemap(art).draw(ctx, { cells: { wals: all } });`,
  });
  cpSync(join(ROOT, "template/tsconfig.json"), join(folder, "tsconfig.json"));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  await importMaps(folder);
  const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: folder, encoding: "utf8" });
  expect([tsc.stdout, tsc.status]).toEqual(["", 0]);
});

test("a build hashes the images of just the art that is used, and its id follows them", async () => {
  const { folder, write } = mapProject({
    "maze.tmx": MAZE,
    "unused.tmx": tmx('<imagelayer name="sky"><image source="sky.svg"/></imagelayer>'),
    "sky.svg": svg("b"),
    "tiles.tsx":
      '<tileset tilewidth="2" tileheight="2"><image source="../../art/my tiles.svg"/></tileset>',
    "../../art/my tiles.svg": svg("rrrrrr", "rrrrrr"),
    "../../web/main.ts": `import art from "../dist/maps/maze.art.ts"; import unused from "../dist/maps/unused.ts";
      console.log(art, unused);`,
  });
  const built = async () => {
    await build(folder);
    const images = readdirSync(join(folder, "dist/web/assets")).filter((it) => it.endsWith(".svg"));
    return { stamp: readFileSync(join(folder, "dist/build.ts"), "utf8"), images };
  };
  const before = await built();
  expect(before.images).toEqual([expect.stringMatching(/^my tiles-[\w-]{8}\.svg$/)]);
  write({ "../../art/my tiles.svg": svg("gggggg", "gggggg") });
  const after = await built();
  expect(after.images).not.toEqual(before.images);
  expect(after.stamp).not.toBe(before.stamp);
});

test("a refused map changes nothing, and a deleted one takes its modules with it", async () => {
  const { folder, write } = mapProject({ "a.tmx": MAZE, "b.tmx": MAZE });
  const module = () => readFileSync(join(folder, "dist/maps/a.ts"), "utf8");
  await importMaps(folder);
  const before = module();
  write({ "a.tmx": tmx(""), "b.tmx": "<map" });
  await expect(importMaps(folder)).rejects.toThrow("b.tmx");
  expect(module()).toBe(before);
  rmSync(join(folder, "src/maps/b.tmx"));
  await importMaps(folder);
  expect(module()).not.toBe(before);
  expect(readdirSync(join(folder, "dist/maps"))).toEqual(["a.art.ts", "a.ts"]);
});

test("load and watch find a game's maps in a project that was never built", async () => {
  const { folder } = mapProject({
    "maze.tmx": MAZE,
    "../games.ts":
      'import maze from "../dist/maps/maze.ts"; export const games = [maze.layers.walls.get(2, 0).class];',
  });
  expect(await projectGames(folder)).toEqual(["crate"]);
});
