// Tilesets, and the global tile ids by which layers and objects refer to their tiles.

import type { Rect } from "../../sim/maths/collision.ts";
import { Failure } from "../failure.ts";
import { beside, check, type Image, read, readImage, within } from "./files.ts";
import { type Property, Tileset, type TilesetUse } from "./format.ts";

export interface Tile {
  readonly tileset: Tileset;
  readonly id: number;
  readonly class: string;
  readonly properties: readonly Property[];
  readonly image: Image;
  readonly part: Rect;
  readonly frames: { readonly tile: Tile; readonly durationMs: number }[];
}

/** A tile as it was laid down. The diagonal flip, which swaps x and y, comes first. */
export interface Laid {
  readonly tile: Tile;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly flipDiagonal: boolean;
}

// The top four bits of a global id are flags. The fourth turns hexagons, and may be left set on others.
const FLIP_X = 1 << 31;
const FLIP_Y = 1 << 30;
const FLIP_DIAGONAL = 1 << 29;
const ID = (1 << 28) - 1;

/** The tilesets that one map or template uses. */
export class Tilesets {
  readonly #sets: { firstgid: number; tiles: Map<number, Tile> }[];
  readonly #laid = new Map<number, Laid>();

  constructor(uses: readonly TilesetUse[], file: string) {
    this.#sets = uses
      .map((use) => ({ firstgid: use.firstgid, tiles: load(use, file) }))
      .sort((a, b) => a.firstgid - b.firstgid);
  }

  get tiles(): Tile[] {
    return this.#sets.flatMap(({ tiles }) => [...tiles.values()].sort((a, b) => a.id - b.id));
  }

  /** The same id always gives the same object. An empty cell gives none. */
  lay(gid: number): Laid | undefined {
    const id = gid & ID;
    if (id === 0) return undefined;
    const known = this.#laid.get(gid);
    if (known) return known;
    const set = this.#sets.findLast(({ firstgid }) => firstgid <= id);
    const tile = set?.tiles.get(id - set.firstgid);
    if (!tile) throw new Failure(`no tileset has a tile with the global id ${id}`);
    const [flipX, flipY, flipDiagonal] = [FLIP_X, FLIP_Y, FLIP_DIAGONAL].map((it) => !!(gid & it));
    const laid = { tile, flipX, flipY, flipDiagonal };
    this.#laid.set(gid, laid);
    return laid;
  }
}

function load(use: TilesetUse, user: string): Map<number, Tile> {
  if (use.source === undefined)
    return within(`tileset "${use.name}"`, () => tilesOf(check(Tileset, use), user));
  const file = beside(user, use.source);
  return within(use.source, () => tilesOf(read(Tileset, file), file));
}

function tilesOf(tileset: Tileset, file: string): Map<number, Tile> {
  const notes = new Map(tileset.tiles.map((it) => [it.id, it]));
  const tiles = new Map<number, Tile>();
  const add = (id: number, image: Image, part: Rect): void => {
    const { class: name, type, properties = [] } = notes.get(id) ?? {};
    tiles.set(id, { tileset, id, class: name || type || "", properties, image, part, frames: [] });
  };
  if (tileset.image) {
    const image = readImage(file, tileset.image, tileset.transparentcolor);
    for (const [id, part] of cut(tileset, image).entries()) add(id, image, part);
  }
  for (const { id, image: reference, x, y, width, height } of tileset.tiles) {
    if (!reference) continue;
    const image = readImage(file, reference);
    add(id, image, { x, y, w: width || image.w, h: height || image.h });
  }
  for (const { id, animation } of tileset.tiles) {
    for (const { tileid, duration } of animation) {
      const tile = tiles.get(tileid);
      if (!tile) throw new Failure(`tile ${id} is animated with tile ${tileid}, which is missing`);
      tiles.get(id)?.frames.push({ tile, durationMs: duration });
    }
  }
  return tiles;
}

function cut(tileset: Tileset, image: Image): Rect[] {
  const { tilewidth: w, tileheight: h, margin, spacing } = tileset;
  if (w === 0 || h === 0) throw new Failure("its tiles have no size");
  const fit = (space: number, size: number): number =>
    Math.max(0, Math.floor((space - margin + spacing) / (size + spacing)));
  const columns = fit(image.w, w);
  if (tileset.columns && tileset.columns !== columns) {
    throw new Failure(
      `it was saved with ${tileset.columns} columns, but ${tileset.image} now has ${columns}. Open the map in Tiled, let it adjust the tiles, and save`,
    );
  }
  return Array.from({ length: columns * fit(image.h, h) }, (_, id) => ({
    x: margin + (id % columns) * (w + spacing),
    y: margin + Math.floor(id / columns) * (h + spacing),
    w,
    h,
  }));
}
