import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Failure } from "../../src/cli/failure.ts";
import { importMaps } from "../../src/cli/maps.ts";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, layer, mapProject, TILES, tmx } from "../support/maps.ts";

/** Takes the text of a.tmx, or files. */
async function imported(files) {
  const { folder } = mapProject(typeof files === "string" ? { "a.tmx": files } : files);
  await importMaps(folder);
  return (await import(join(folder, "dist/maps/a.ts"))).default;
}

const rows = (grid, show = (tile) => tile?.id ?? ".") =>
  Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => show(grid.get(x, y))).join(" "),
  );
const objects = (body) => `<objectgroup name="things">${body}</objectgroup>`;
const property = (name, type, value) =>
  `<property name="${name}" type="${type}" value="${value}"/>`;
const data = (attributes, text) =>
  tmx(`<layer name="walls"><data ${attributes}>${text}</data></layer>`);
const tmj = (walls, tileset = { source: "tiles.tsx" }) => ({
  ...{ type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 2, tileheight: 2 },
  tilesets: [{ firstgid: 1, ...tileset }],
  layers: [{ type: "tilelayer", name: "walls", ...walls }],
});

describe("a layer's cells are the same, saved", () => {
  const gids = [1, 0, 3, 2 + FLIP_X, 2 + FLIP_Y + 2 ** 28, 1 + FLIP_X + FLIP_DIAGONAL];
  const bytes = Buffer.from(new Uint32Array(gids).buffer);
  // One frame of one block, which is stored as it is.
  const zstd = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 24, 24 * 8 + 1, 0, 0, ...bytes]);
  const base64 = (compression, packed) =>
    data(`encoding="base64" compression="${compression}"`, `\n  ${packed.toString("base64")}\n `);
  const tileset = {
    ...{ name: "tiles", tilewidth: 2, tileheight: 2, image: "tiles.svg" },
    tiles: ["wall", "wall", "crate"].map((type, id) => ({ id, type })),
  };
  const ways = {
    "as CSV": tmx(layer("walls", gids)),
    "as XML": data("", gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("")),
    "as base64": base64("", bytes),
    "with gzip": base64("gzip", gzipSync(bytes)),
    "with zlib": base64("zlib", deflateSync(bytes)),
    "with zstd": base64("zstd", zstd),
    "with the tileset embedded": tmx(layer("walls", gids)).replace(
      /<tileset.*/,
      TILES["tiles.tsx"].replace("name", 'firstgid="1" name'),
    ),
    "as JSON": { "a.tmj": tmj({ data: gids }, tileset) },
    "as compressed JSON, with a .tsj": {
      "a.tmj": tmj(
        { data: zstd.toString("base64"), encoding: "base64", compression: "zstd" },
        { source: "tiles.tsj" },
      ),
      "tiles.tsj": tileset,
    },
    "on Windows": {
      "a.TMX": `\ufeff${tmx(layer("walls", gids))}`
        .replace("tiles.tsx", "my sets\\é.tsj")
        .replaceAll("\n", "\r\n"),
      "my sets/é.tsj": `\ufeff${JSON.stringify({ ...tileset, image: "..\\tiles.svg" })}`,
      "._a.tmx": "\0",
    },
  };
  test.for(Object.keys(ways))("%s", async (way) => {
    const { walls } = (await imported(ways[way])).layers;
    const flips = (it) =>
      (it.flipX ? "X" : "") + (it.flipY ? "Y" : "") + (it.flipDiagonal ? "D" : "");
    expect(rows(walls, (it) => (it ? it.class + it.id + flips(it) : "."))).toEqual([
      "wall0 . crate2",
      "wall1X wall1Y wall0XD",
    ]);
  });
});

test("a grid rounds fractions down, and has nothing outside", async () => {
  const { walls } = (await imported(tmx(layer("walls", [1, 1, 3, 1, 1, 1])))).layers;
  expect(walls.get(2.9, 0.9).properties).toEqual({ hp: 2 });
  expect([walls.get(3, 0), walls.get(-1, 1), walls.has(0, 2)]).toEqual([
    undefined,
    undefined,
    false,
  ]);
});

test("a tile is found in its own tileset, even a collection with gaps", async () => {
  const more = `<tileset firstgid="4" name="more" tilewidth="6" tileheight="2" columns="0">
    <tile id="5"><image source="tiles.svg"/></tile></tileset>`;
  const { walls } = (await imported(tmx(more + layer("walls", [3, 9, 0, 0, 0, 0])))).layers;
  expect(rows(walls, (it) => (it ? it.tileset + it.id : "."))[0]).toBe("tiles2 more5 .");
});

test("groups pass on their offsets and being hidden, and layers of one name stay apart", async () => {
  const cells = (gid) => new Array(6).fill(gid);
  const map = await imported(
    tmx(`${layer("walls", cells(1), 'id="1"')}
      <group name="outer" offsetx="10" visible="0"><group name="inner" offsetx="1" offsety="2">
        ${layer("walls", cells(2), 'id="7" offsety="0.5"')}${objects('<object x="100" y="200"/>')}
      </group></group>`),
  );
  expect(Object.keys(map.layers)).toEqual(["walls#1", "walls#7", "things"]);
  expect(map.layers["walls#7"]).toMatchObject({ visible: false, offset: { x: 11, y: 2.5 } });
  expect(map.layers["walls#7"].get(0, 0).id).toBe(1);
  expect(map.objects).toMatchObject([{ x: 111, y: 202, visible: false, layer: "things" }]);
});

test("an infinite map starts at its first tile, and its objects move with it", async () => {
  const chunk = (x, y, gids) => `<chunk x="${x}" y="${y}" width="2" height="2">${gids}</chunk>`;
  const map = await imported(
    tmx(
      `<layer name="walls"><data encoding="csv">${chunk(-2, -2, "0,0,0,1")}${chunk(0, 0, "0,3,0,0")}</data></layer>
      <layer name="empty"><data encoding="base64" compression="zlib"/></layer>
      ${objects('<object x="2" y="0"/>')}`,
      { infinite: 1, width: 30, height: 20 },
    ),
  );
  expect(rows(map.layers.walls)).toEqual(["0 . .", ". . 2"]);
  expect(rows(map.layers.empty)).toEqual([". . .", ". . ."]);
  expect(map.objects).toMatchObject([{ x: 4, y: 2 }]);
});

describe("an object", () => {
  test("is placed by its top left corner, whatever Tiled holds it by", async () => {
    const centred = `<tileset firstgid="4" name="c" tilewidth="2" tileheight="2" objectalignment="center">
      <image source="tiles.svg"/></tileset>`;
    const at = 'x="10" y="20" width="4" height="6"';
    const body = `<object ${at}/><object gid="1" ${at}/><object gid="4" ${at}/>
      <object gid="1" ${at} rotation="90"/><object gid="1" x="10" y="20"/>`;
    expect((await imported(tmx(centred + objects(body)))).objects).toMatchObject([
      { shape: "rectangle", x: 10, y: 20, w: 4, h: 6, centre: { x: 12, y: 23 } },
      { shape: "tile", x: 10, y: 14, centre: { x: 12, y: 17 } },
      { x: 8, y: 17, centre: { x: 10, y: 20 } },
      { x: 16, y: 20, centre: { x: 13, y: 22 }, rotation: Math.PI / 2 },
      { x: 10, y: 18, w: 2, h: 2 },
    ]);
  });

  test("has its shape, with points that are in the map's pixels", async () => {
    const body = `<object><point/></object><object><ellipse/></object><object><capsule/></object>
      <object x="5" y="5" rotation="90"><polygon points="0,0 2,0 -1.5,3"/></object>
      <object><text wrap="1">a &amp; b</text></object>`;
    const all = (await imported(tmx(objects(body)))).objects;
    expect(all.map((it) => it.shape).join()).toBe("point,ellipse,capsule,polygon,text");
    expect(all[3].points.map(({ x, y }) => [x, y]).join(" ")).toBe("5,5 5,7 2,3.5");
    expect(all[4].text).toBe("a & b");
  });

  test("has properties of every type, and text stays text", async () => {
    const all = `${property("n", "int", -3)}${property("f", "float", 0.5)}${property("no", "bool", false)}
      ${property("code", "string", "007")}${property("__proto__", "string", "`*/\\")}
      ${property("ink", "color", "#80ff0000")}${property("door", "object", 4)}
      <property name="note">one\r\n two</property>
      <property name="loot" type="class"><properties>${property("gold", "int", 1)}</properties></property>
      <property name="path" type="list"><item type="int" value="1"/><item value="2"/></property>`;
    const map = await imported(tmx(objects(`<object><properties>${all}</properties></object>`)));
    expect(map.objects[0].properties).toEqual({
      ...{ n: -3, f: 0.5, no: false, code: "007", ink: "#80ff0000", door: 4, note: "one\n two" },
      ...{ loot: { gold: 1 }, path: [1, "2"] },
      ["__proto__"]: "`*/\\",
    });
  });

  test("inherits from its template, then its tile, then its class", async () => {
    const member = (name, value, propertyType) => ({ name, value, propertyType });
    const map = await imported({
      "../../game.tiled-project": {
        propertyTypes: [
          { name: "crate", members: [member("hp", 1), member("loot", { gems: 5 }, "Loot")] },
          { name: "Loot", members: [member("gold", 0), member("gems", 0), member("keys", 1)] },
        ],
      },
      "kinds/box.tx": `<template><tileset firstgid="11" source="../tiles.tsx"/>
        <object name="box" gid="13" width="8" height="8" visible="0">
        <properties>${property("a", "int", 1)}${property("b", "int", 1)}</properties></object></template>`,
      "a.tmx": tmx(
        objects(`<object template="kinds/box.tx" y="8"/>
        <object template="kinds/box.tx" name="mine" width="4" height="4" y="8" visible="1"><properties>
          ${property("b", "int", 2)}<property name="loot" type="class" propertytype="Loot">
          <properties>${property("gold", "int", 9)}</properties></property>
        </properties></object>`),
      ),
    });
    expect(map.objects).toMatchObject([
      { class: "crate", name: "box", y: 0, w: 8, visible: false, tile: { id: 2 } },
      { class: "crate", name: "mine", y: 4, w: 4, visible: true },
    ]);
    expect(map.objects.map((it) => it.properties)).toEqual([
      { hp: 2, a: 1, b: 1, loot: { gold: 0, gems: 5, keys: 1 } },
      { hp: 2, a: 1, b: 2, loot: { gold: 9, gems: 5, keys: 1 } },
    ]);
  });
});

describe("the file and the cause are named for", () => {
  const good = tmx(layer("walls", [1, 1, 1, 1, 1, 1]));
  const tileset = (before, after) => ({
    "a.tmx": good,
    "tiles.tsx": TILES["tiles.tsx"].replace(before, after),
  });
  const picture = (content) => ({ "a.tmx": good, "tiles.svg": content });
  const tga = Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 2, 0, 24, 0]);
  test.for([
    [
      "another orientation",
      tmx("", { orientation: "isometric" }),
      'orientation: "isometric" is not supported',
    ],
    [
      "a blend mode",
      good.replace("<layer", '<layer mode="add"'),
      'layer "walls": mode: "add" is not supported',
    ],
    [
      "another compression",
      data('encoding="base64" compression="lz4"', ""),
      '"lz4" is not supported',
    ],
    [
      "damaged data",
      data('encoding="base64" compression="zstd"', "AAAAAAAA"),
      "its zstd data is damaged",
    ],
    ["data that is not base64", data('encoding="base64"', "A*AA"), "its data is not base64"],
    ["too few cells", tmx(layer("walls", [1, 1])), 'layer "walls": it has 2 cells, but is 3 by 2'],
    ["a cell that is no id", tmx(layer("walls", [1, -1])), `"-1" is not a tile's id`],
    ["a tile that is gone", tmx(layer("walls", [4, 0, 0, 0, 0, 0])), "a tile with the global id 4"],
    ["a number that is none", tmx(objects('<object x="1,5"/>')), "objects.0.x: expected a number"],
    ["a map that is too big", tmx("", { width: 3000, height: 3000 }), "it is 3000 by 3000 cells"],
    ["an empty file", "\n", "it is empty"],
    ["a file cut short", good.slice(0, -9), /not valid XML.*line \d+/],
    ["another encoding", { "a.tmx": Buffer.from(`\ufeff${good}`, "utf16le") }, "it is not UTF-8"],
    ["old JSON", { "a.tmj": { ...tmj({}), properties: {} } }, "before Tiled 1.2"],
    ["a missing tileset", good.replace("tiles.tsx", "gone.tsx"), "gone.tsx: there is no such file"],
    [
      "a missing template",
      tmx(objects('<object id="3" template="x.tx"/>')),
      "object 3: x.tx: there is no",
    ],
    ["a missing image", tileset("tiles.svg", "x.png"), "tiles.tsx: x.png: there is no such file"],
    ["an embedded image", tileset('source="tiles.svg"/>', "><data/></image>"), "an embedded image"],
    [
      "an image that has been resized",
      tileset('columns="3"', 'columns="2"'),
      "tiles.svg now has 3",
    ],
    [
      "a file that is no image",
      picture("version https://git-lfs"),
      "tiles.svg: it is not an image",
    ],
    ["an image that no browser shows", picture(tga), "browsers cannot show tga images"],
    [
      "a property of a new type",
      tileset('"int"', '"vector"'),
      'tiles.tsx: property "hp" is of the type "vector"',
    ],
    ["two maps of one name", { "a.tmx": good, "a.tmj": good }, "would both be"],
  ])("%s", async ([, files, cause]) => {
    const error = await imported(files).catch((error) => error);
    expect(error).toBeInstanceOf(Failure);
    expect(error.message).toMatch(/^src.maps.a\.tm[xj]/);
    expect(error.message).toMatch(cause);
  });
});
