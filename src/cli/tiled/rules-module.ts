// The module that a game's rules import: grids and objects. It imports nothing, so it runs anywhere.

import type { Point } from "../../sim/maths/exact.ts";
import { type FlatLayer, type FlatMap, sum } from "./map.ts";
import { locate, type Placed } from "./objects.ts";
import type { Classes } from "./properties.ts";
import { literal, typeOf, union } from "./source.ts";
import type { Laid } from "./tilesets.ts";

interface Described {
  readonly class: string;
  readonly [key: string]: unknown;
}

export function describeObjects(map: FlatMap, classes: Classes): Described[] {
  return map.layers.flatMap((layer) =>
    layer.objects.map((object) => describeObject(object, layer, classes)),
  );
}

/** A union with a member for each class. */
export function typeOfObjects(objects: readonly Described[]): string {
  const names = [...new Set(objects.map((it) => it.class))];
  return union(names.map((name) => typeOf(objects.filter((it) => it.class === name))));
}

export function rulesModule(
  map: FlatMap,
  classes: Classes,
  objects: readonly Described[],
  objectType: string,
): string {
  const { saved, width, height } = map;
  const tiles = map.palette.map((laid) => laid && describeTile(laid, classes));
  const layers = map.layers.map(({ name, saved, look, cells }, index) => {
    const about = literal({
      class: saved.class,
      visible: look.visible,
      offset: look.offset,
      properties: classes.properties(saved.class, saved.properties),
    });
    const held = [...new Set(cells)].map((it) => tiles[it]).filter(Boolean);
    // An empty layer is one that is yet to be drawn: code that reads it should still compile.
    const type = held.length > 0 ? typeOf(held) : "{ readonly class: never }";
    const grid = cells ? `, ...grid<${type}>(cells[${index}])` : "";
    return `    [${literal(name)}]: { ...${about}${grid} },`;
  });
  const hasGrids = map.layers.some(({ cells }) => cells);
  const cells = literal(map.layers.map((it) => it.cells ?? []));
  // The cells are written as text, so that the compiler need not check each one.
  return `export const cells: readonly (readonly number[])[] = JSON.parse("${cells}");
${hasGrids ? gridSource(width, height, tiles) : ""}
const objects: readonly (${objectType})[] = [
${objects.map((it) => `  ${literal(it)},\n`).join("")}];

export default {
  width: ${width},
  height: ${height},
  tileWidth: ${saved.tilewidth},
  tileHeight: ${saved.tileheight},
  class: ${literal(saved.class)},
  properties: ${literal(classes.properties(saved.class, saved.properties))},
  layers: {
${layers.join("\n")}
  },
  objects,
};
`;
}

function gridSource(width: number, height: number, tiles: readonly unknown[]): string {
  return `
const tiles: readonly unknown[] = [
${tiles.map((it) => `  ${it ? literal(it) : "undefined"},\n`).join("")}];

function grid<Tile>(indexes: readonly number[]) {
  const [width, height] = [${width}, ${height}];
  const has = (x: number, y: number): boolean => x >= 0 && x < width && y >= 0 && y < height;
  const get = (x: number, y: number): Tile | undefined =>
    has(x, y) ? (tiles[indexes[Math.floor(y) * width + Math.floor(x)] ?? 0] as Tile) : undefined;
  return { width, height, has, get };
}
`;
}

function describeTile({ tile, ...flips }: Laid, classes: Classes): object {
  return {
    class: tile.class,
    properties: classes.properties(tile.class, tile.properties),
    tileset: tile.tileset.name,
    id: tile.id,
    ...flips,
  };
}

function describeObject(object: Placed, layer: FlatLayer, classes: Classes): Described {
  const { id, name, shape, w, h, rotation, text, laid } = object;
  // Rounded, so that a quarter turn leaves a whole number whole.
  const round = (px: number): number => Math.round(px * 1e6) / 1e6;
  const inMap = (point: Point): Point => {
    const { x, y } = sum(locate(object, point), layer.look.offset);
    return { x: round(x), y: round(y) };
  };
  return {
    class: object.class,
    layer: layer.name,
    id,
    name,
    shape,
    ...inMap({ x: 0, y: 0 }),
    w,
    h,
    rotation,
    centre: inMap({ x: w / 2, y: h / 2 }),
    visible: object.visible && layer.look.visible,
    properties: classes.properties(object.class, object.properties),
    points: object.points?.map(inMap),
    text,
    tile: laid && describeTile(laid, classes),
  };
}
