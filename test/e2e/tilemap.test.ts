// What `tilemap` puts on a real canvas, with a letter for each pixel.

import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { importMaps } from "../../src/cli/maps.ts";
import { launchBrowser } from "../support/browser.ts";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, layer, mapProject, svg, tmx } from "../support/maps.ts";
import { ROOT } from "../support/server.ts";
import { skipWithoutBrowser } from "./suite.ts";

let [browser, page] = [];

/** Runs in the page. `classes` are the rows of the layer "walls", and `camera` is the top left. */
function drawInPage({
  size: [width, height] = [6, 4],
  camera = [0, 0],
  scale = 1,
  classes,
  ...options
}) {
  const ctx = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  ctx.imageSmoothingEnabled = false;
  ctx.setTransform(scale, 0, 0, scale, -camera[0] * scale, -camera[1] * scale);
  window.map.draw(ctx, {
    ...options,
    cells: classes && { walls: { get: (x, y) => classes[y][x] } },
  });
  const { data } = ctx.getImageData(0, 0, width, height);
  const letters = {
    "00000000": ".",
    ff0000ff: "r",
    "00ff00ff": "g",
    "0000ffff": "b",
    ffffffff: "w",
  };
  const pixel = (at) => {
    const hex = [...data.slice(at * 4, at * 4 + 4)]
      .map((it) => it.toString(16).padStart(2, "0"))
      .join("");
    return letters[hex] ?? `(${hex})`;
  };
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => pixel(y * width + x)).join(""),
  );
}

async function open(map, files = {}) {
  const { folder } = mapProject({
    ...files,
    "a.tmx": map,
    "../main.ts": `import { tilemap } from ${JSON.stringify(join(ROOT, "web/kit/tilemap.ts"))};
      import art from "../dist/maps/a.art.ts"; window.map = tilemap(art);`,
  });
  await importMaps(folder);
  const lib = { entry: "src/main.ts", formats: ["iife"], name: "test", fileName: "test" };
  const config = { root: folder, configFile: false, logLevel: "silent" };
  const [{ output }] = await build({ ...config, build: { lib, write: false } });
  await page.addScriptTag({ content: output[0].code });
  await page.evaluate(() => window.map.load());
  return (options = {}) => page.evaluate(drawInPage, options);
}

const tileset = (attributes, body) =>
  `<tileset firstgid="4" name="more" tilewidth="2" tileheight="2" ${attributes}>${body}</tileset>`;

describe.skipIf(skipWithoutBrowser("a tilemap"))("a tilemap", () => {
  beforeAll(async () => {
    browser = await launchBrowser();
    page = await browser.newPage();
  });
  afterAll(() => browser?.close());

  test("flips and turns tiles in all eight ways", async () => {
    const flips = [0, FLIP_X, FLIP_Y, FLIP_X + FLIP_Y];
    const gids = [...flips.map((it) => 1 + it), ...flips.map((it) => 1 + it + FLIP_DIAGONAL)];
    const draw = await open(tmx(layer("walls", gids), { width: 4 }));
    expect(await draw({ size: [8, 4] })).toEqual(["rggrbwwb", "bwwbrggr", "rbbrgwwg", "gwwgrbbr"]);
  });

  test("follows cells as they change, and keeps the tiles of those that do not", async () => {
    const draw = await open(tmx(layer("walls", [2, 3, 0, 0, 0, 3])));
    const saved = ["wwbb..", "wwbb..", "....bb", "....bb"];
    expect(await draw()).toEqual(saved);
    const classes = [
      ["wall", "floor", "wall"],
      ["crate", "floor", "crate"],
    ];
    expect(await draw({ classes })).toEqual(["ww..rg", "ww..bw", "bb..bb", "bb..bb"]);
    expect(await draw()).toEqual(saved);
  });

  test("lets a large tile stick out, and restores what it covered when it goes", async () => {
    const big = tileset("", '<tile id="0" type="tree"><image source="tree.svg"/></tile>');
    const draw = await open(tmx(big + layer("walls", [3, 3, 0, 4, 0, 0])), {
      "tree.svg": svg("ggg", "ggg", "grg"),
    });
    expect(await draw()).toEqual(["bbbb..", "gggb..", "ggg...", "grg..."]);
    const classes = [["crate", "crate"], []];
    expect(await draw({ classes })).toEqual(["bbbb..", "bbbb..", "......", "......"]);
  });

  test("cuts a sheet with a margin, spacing and a transparent colour, and animates it", async () => {
    const sheet = tileset(
      'margin="1" spacing="1"',
      `<image source="sheet.svg" trans="ff00ff"/><tile id="0"><animation>
        <frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile>`,
    );
    const draw = await open(tmx(sheet + layer("walls", [4, 0, 0, 0, 0, 0])), {
      "sheet.svg": svg("wwwwwww", "wrmwggw", "wrrwmgw", "wwwwwww"),
    });
    const at = (timeMs) => draw({ size: [2, 2], timeMs });
    expect([await at(99), await at(100), await at(150)].join(" ")).toBe("r.,rr gg,.g r.,rr");
  });

  test("draws tile objects, tints and offsets, and hidden layers only when asked", async () => {
    const draw = await open(
      tmx(`<group offsetx="1" tintcolor="#00ff00">${layer("walls", [2, 0, 0, 0, 0, 0])}</group>
        ${layer("secret", [0, 0, 3, 0, 0, 0], 'visible="0"')}
        <objectgroup name="things"><object gid="1" x="0" y="4" width="4" height="2"/>
          <object gid="1" x="4" y="2" rotation="90"/><object gid="3" x="4" y="2" visible="0"/></objectgroup>`),
    );
    expect(await draw()).toEqual([".gg...", ".gg...", "rrggbr", "bbwwwg"]);
    expect(await draw({ layers: ["secret"] })).toEqual(["....bb", "....bb", "......", "......"]);
  });

  test("fits tiles to the grid if their tileset says so, and fades layers and objects", async () => {
    const fitted = tileset(
      'tilerendersize="grid" fillmode="preserve-aspect-fit"',
      '<tile id="0"><image source="wide.svg"/></tile>',
    );
    const draw = await open(
      tmx(`${fitted}${layer("walls", [4, 0, 0, 0, 0, 0])}${layer("mist", [0, 2, 0, 0, 0, 0], 'opacity="0.2"')}
        <objectgroup name="things" opacity="0.5"><object gid="2" x="4" y="2" opacity="0.4"/></objectgroup>`),
      { "wide.svg": svg("rrgg", "bbww") },
    );
    expect(await draw({ size: [4, 4], scale: 2 })).toEqual(["....", "rrgg", "bbww", "...."]);
    expect(await draw({ size: [2, 1], camera: [3, 0] })).toEqual(["(ffffff33)(ffffff33)"]);
  });

  test("repeats an image, and moves it by its parallax", async () => {
    const sky =
      '<imagelayer name="sky" repeatx="1" parallaxx="0.5"><image source="sky.svg"/></imagelayer>';
    const draw = await open(tmx(sky, { parallaxoriginx: 3 }), { "sky.svg": svg("rgb") });
    expect(await draw({ size: [6, 2] })).toEqual(["rgbrgb", "......"]);
    expect(await draw({ size: [6, 1], camera: [2, 0] })).toEqual(["gbrgbr"]);
  });

  test("shows a wide map from anywhere, with no seam at any zoom", async () => {
    const gids = Array.from({ length: 1000 }, (_, index) => (index % 100 < 50 ? 2 : 3));
    const draw = await open(tmx(layer("walls", gids), { width: 100, height: 10 }));
    const size = [4, 1];
    for (const [x, row] of [
      [-2, "..ww"],
      [98, "wwbb"],
      [198, "bb.."],
      [500, "...."],
    ])
      expect(await draw({ size, camera: [x, 0] })).toEqual([row]);
    for (const scale of [0.24, 0.3, 1.37])
      expect(await draw({ size: [20, 1], camera: [0.3, 0], scale })).toEqual(["w".repeat(20)]);
  });
});
