// Small Tiled maps, written into a project of their own.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

const COLOURS = { r: "#f00", g: "#0f0", b: "#00f", w: "#fff", m: "#f0f" };

/** An image with a pixel for each letter. */
export function svg(...rows) {
  const pixels = rows.flatMap((row, y) =>
    [...row].map((it, x) => `<rect x="${x}" y="${y}" width="1" height="1" fill="${COLOURS[it]}"/>`),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" width="${rows[0].length}" height="${rows.length}">${pixels.join("")}</svg>`;
}

/** Three tiles of 2 by 2 pixels: a wall whose corners all differ, a plain wall and a crate. */
export const TILES = {
  "tiles.svg": svg("rgwwbb", "bwwwbb"),
  "tiles.tsx": `<tileset name="tiles" tilewidth="2" tileheight="2" columns="3">
    <image source="tiles.svg"/>
    <tile id="0" type="wall"/>
    <tile id="1" class="wall"/>
    <tile id="2" type="crate"><properties><property name="hp" type="int" value="2"/></properties></tile>
  </tileset>`,
};

/** A map of 3 by 2 cells. Its tileset is TILES. */
export function tmx(body, attributes = {}) {
  const all = { orientation: "orthogonal", width: 3, height: 2, tilewidth: 2, tileheight: 2 };
  const written = Object.entries({ ...all, ...attributes }).map(([key, it]) => `${key}="${it}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<map ${written.join(" ")}>
  <tileset firstgid="1" source="tiles.tsx"/>
  ${body}
</map>`;
}

export function layer(name, gids, attributes = "") {
  return `<layer name="${name}" ${attributes}><data encoding="csv">\n${gids.join(",\n")}\n</data></layer>`;
}

/** Paths are from src/maps. Anything but text or bytes is written as JSON. */
export function mapProject(files) {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      const path = join(folder, "src/maps", name);
      mkdirSync(dirname(path), { recursive: true });
      const raw = typeof content === "string" || Buffer.isBuffer(content);
      writeFileSync(path, raw ? content : JSON.stringify(content));
    }
  };
  write({ ...TILES, ...files });
  return { folder, write };
}
