// Reads a map and all that it refers to, and flattens its groups into one list of layers.

import type { Look } from "../../base/map-art.ts";
import type { Point } from "../../sim/maths/exact.ts";
import { Failure } from "../failure.ts";
import { type Cell, cellsOf } from "./cells.ts";
import { check, type Image, read, readImage, within } from "./files.ts";
import { Layer, TiledMap } from "./format.ts";
import { Objects, type Placed } from "./objects.ts";
import { type Laid, Tilesets } from "./tilesets.ts";

const MAX_CELLS = 2048 * 2048;

const PLAIN: Look = {
  visible: true,
  opacity: 1,
  tint: [1, 1, 1, 1],
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
};

/** Of `cells`, `objects` and `image`, a layer has the one that its type calls for. */
export interface FlatLayer {
  /** No other layer of the map has it. */
  readonly name: string;
  readonly saved: Layer;
  readonly look: Look;
  /** Indexes into the map's `palette`, row after row. */
  readonly cells: readonly number[] | undefined;
  readonly objects: readonly Placed[];
  readonly image: Image | undefined;
}

export interface FlatMap {
  readonly saved: TiledMap;
  readonly tilesets: Tilesets;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** Where Tiled's (0, 0) is, in pixels. An infinite map may have tiles above it or to its left. */
  readonly origin: Point;
  /** Each different thing that a cell holds. The first is the empty cell. */
  readonly palette: readonly (Laid | undefined)[];
  readonly layers: readonly FlatLayer[];
}

export function readMap(file: string): FlatMap {
  const map = read(TiledMap, file);
  const tilesets = new Tilesets(map.tilesets, file);
  const objects = new Objects(file, tilesets);
  const leaves = flatten(map.layers, PLAIN).map(({ saved, look }) =>
    within(`layer "${saved.name}"`, () => ({
      saved,
      look,
      cells: saved.type === "tilelayer" ? cellsOf(saved, map, tilesets) : undefined,
      objects: saved.objects.map((it) => within(`object ${it.id}`, () => objects.place(it))),
      image: saved.image ? readImage(file, saved.image, saved.transparentcolor) : undefined,
    })),
  );
  const everyCell = leaves.flatMap(({ cells }) => cells ?? []);
  const { left, top, width, height } = boundsOf(map, everyCell);
  const origin = { x: -left * map.tilewidth, y: -top * map.tileheight };
  const palette = [undefined, ...new Set(everyCell.map(({ laid }) => laid))];
  const indexes = new Map(palette.map((laid, index) => [laid, index]));
  const table = (cells: readonly Cell[]): number[] => {
    const rows = new Array<number>(width * height).fill(0);
    for (const { x, y, laid } of cells) rows[(y - top) * width + x - left] = indexes.get(laid) ?? 0;
    return rows;
  };
  const layers = leaves.map((leaf, index): FlatLayer => {
    const { saved, look, cells } = leaf;
    const shared = leaves.some((other) => other !== leaf && other.saved.name === saved.name);
    return {
      ...leaf,
      name: shared ? `${saved.name}#${saved.id ?? index + 1}` : saved.name,
      look: cells ? look : { ...look, offset: sum(look.offset, origin) },
      cells: cells && table(cells),
    };
  });
  return { saved: map, tilesets, width, height, origin, palette, layers };
}

export function sum(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

function flatten(layers: readonly unknown[], group: Look): { saved: Layer; look: Look }[] {
  return layers.flatMap((json) =>
    within(`layer "${Object(json).name ?? ""}"`, () => {
      const saved = check(Layer, json);
      // Before Tiled 0.15, an image layer's offset was its x and y.
      const shift = saved.type === "imagelayer" ? saved : PLAIN.offset;
      const look: Look = {
        visible: group.visible && saved.visible,
        opacity: group.opacity * saved.opacity,
        tint: group.tint.map((share, channel) => (share * saved.tintcolor[channel]) / 255),
        offset: sum(group.offset, { x: saved.offsetx || shift.x, y: saved.offsety || shift.y }),
        parallax: { x: group.parallax.x * saved.parallaxx, y: group.parallax.y * saved.parallaxy },
      };
      return saved.type === "group" ? flatten(saved.layers, look) : [{ saved, look }];
    }),
  );
}

/** In cells. They take in every tile, and Tiled's (0, 0). */
function boundsOf(
  map: TiledMap,
  cells: readonly Cell[],
): Record<"left" | "top" | "width" | "height", number> {
  let [left, top] = [0, 0];
  // The size that an infinite map states has nothing to do with what is in it.
  let [right, bottom] = map.infinite ? [1, 1] : [map.width, map.height];
  for (const { x, y } of cells) {
    [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + 1)];
  }
  const [width, height] = [right - left, bottom - top];
  if (width * height > MAX_CELLS)
    throw new Failure(`it is ${width} by ${height} cells, and a map may have ${MAX_CELLS} in all`);
  return { left, top, width, height };
}
