// The module that a game's view imports. Where each tile goes, and which way round, is worked out
// here, so that the page needs to know nothing of Tiled.

import { basename, dirname, relative } from "node:path";
import type { MapArt, Matrix, Sprite } from "../../base/map-art.ts";
import type { Rect, Size } from "../../sim/maths/collision.ts";
import type { Point } from "../../sim/maths/exact.ts";
import type { Image } from "./files.ts";
import { type FlatLayer, type FlatMap, sum } from "./map.ts";
import { locate } from "./objects.ts";
import { literal } from "./source.ts";
import type { Laid, Tile } from "./tilesets.ts";

const UNFLIPPED = { flipX: false, flipY: false, flipDiagonal: false };

/** `rules` is the path of the map's other module, which lies beside this one. */
export function artModule(map: FlatMap, rules: string): string {
  const { saved, width, height } = map;
  const images: Image[] = [];
  const palette = [...map.palette];
  const classes = new Map<string, number>();
  for (const tile of map.tilesets.tiles) {
    if (tile.class && !classes.has(tile.class))
      classes.set(tile.class, palette.push({ tile, ...UNFLIPPED }) - 1);
  }
  const cell = { w: saved.tilewidth, h: saved.tileheight };
  const art: Omit<MapArt, "images" | "layers"> = {
    width,
    height,
    tileWidth: cell.w,
    tileHeight: cell.h,
    background: saved.backgroundcolor && `#${Buffer.from(saved.backgroundcolor).toString("hex")}`,
    order: {
      leftwards: saved.renderorder.startsWith("left"),
      upwards: saved.renderorder.endsWith("up"),
    },
    parallaxOrigin: sum({ x: saved.parallaxoriginx, y: saved.parallaxoriginy }, map.origin),
    tiles: palette.map((laid) => ({
      class: laid?.tile.class ?? "",
      sprite: laid ? inCell(laid, cell, images) : [],
    })),
    classes: [...classes],
  };
  const layers = map.layers.map((layer, index) => {
    const content = layer.cells ? `cells: cells[${index}]!` : spread(loose(layer, images));
    return `    { name: ${literal(layer.name)}, ${spread(layer.look)}, ${content} },\n`;
  });
  const imports = images.map(({ file }, index) => {
    const path = relative(dirname(rules), file).replaceAll("\\", "/");
    return `import image${index} from ${literal(`${path}?url`)};\n`;
  });
  if (map.layers.some(({ cells }) => cells))
    imports.push(`import { cells } from ${literal(`./${basename(rules)}`)};\n`);
  const urls = images.map(
    ({ transparent }, index) => `{ url: image${index}, ${spread({ transparent })} }`,
  );
  return `${imports.join("")}
export default {
  ${spread(art)},
  images: [${urls.join(", ")}],
  layers: [
${layers.join("")}  ],
} as const;
`;
}

function spread(members: object): string {
  return `...(${literal(members)} as const)`;
}

/** Adds the image to the list unless it is there. */
function indexOf(image: Image, images: Image[]): number {
  const index = images.findIndex((it) => literal(it) === literal(image));
  return index >= 0 ? index : images.push(image) - 1;
}

/** A tile stands on the bottom left corner of its cell, so a large one sticks out up and right. */
function inCell(laid: Laid, cell: Size, images: Image[]): Sprite {
  const { w, h } = laid.tile.tileset.tilerendersize === "grid" ? cell : laid.tile.part;
  const box = laid.flipDiagonal ? { w: h, h: w } : { w, h };
  return spriteOf(laid, { x: 0, y: cell.h - box.h, ...box, rotation: 0 }, images);
}

/** What a layer shows that is not in cells: its image, or its tile objects. */
function loose(
  { saved, image, objects }: FlatLayer,
  images: Image[],
): { sprites: Sprite[]; repeat: Point } {
  if (image) {
    const { w, h } = image;
    const matrix: Matrix = [1, 0, 0, 1, 0, 0];
    return {
      sprites: [[{ image: indexOf(image, images), part: [0, 0, w, h], matrix, durationMs: 0 }]],
      repeat: { x: saved.repeatx ? w : 0, y: saved.repeaty ? h : 0 },
    };
  }
  const sorted =
    saved.draworder === "index" ? objects : objects.toSorted((a, b) => a.depth - b.depth);
  return {
    sprites: sorted.flatMap(({ laid, visible, opacity, ...box }) =>
      laid && visible ? [spriteOf(laid, box, images).map((it) => ({ ...it, opacity }))] : [],
    ),
    repeat: { x: 0, y: 0 },
  };
}

/** `box` is what the flipped tile fills. It is turned about its top left corner. */
function spriteOf(laid: Laid, box: Rect & { rotation: number }, images: Image[]): Sprite {
  const { tile } = laid;
  const frames = tile.frames.length > 0 ? tile.frames : [{ tile, durationMs: 0 }];
  return frames.map(({ tile, durationMs }) => {
    const place = (x: number, y: number): Point => locate(box, inBox(laid, tile, box, { x, y }));
    const [corner, right, down] = [place(0, 0), place(1, 0), place(0, 1)];
    const steps = [right, down].flatMap(({ x, y }) => [x - corner.x, y - corner.y]);
    const [a, b, c, d, e, f] = [...steps, corner.x, corner.y].map((it) => Number(it.toFixed(6)));
    const { x, y, w, h } = tile.part;
    const image = indexOf(tile.image, images);
    return { image, part: [x, y, w, h], matrix: [a, b, c, d, e, f], durationMs };
  });
}

/** Where a pixel of the tile goes, from the box's corner. */
function inBox(flips: Laid, { part, tileset }: Tile, box: Size, pixel: Point): Point {
  const [w, h] = flips.flipDiagonal ? [box.h, box.w] : [box.w, box.h];
  const stretch = [w / part.w, h / part.h];
  const [scaleX, scaleY] =
    tileset.fillmode === "stretch" ? stretch : stretch.map(() => Math.min(...stretch));
  const fromCentre = [(pixel.x - part.w / 2) * scaleX, (pixel.y - part.h / 2) * scaleY];
  const [x, y] = flips.flipDiagonal ? fromCentre.reverse() : fromCentre;
  return {
    x: box.w / 2 + (flips.flipX ? -x : x) + tileset.tileoffset.x * scaleX,
    y: box.h / 2 + (flips.flipY ? -y : y) + tileset.tileoffset.y * scaleY,
  };
}
