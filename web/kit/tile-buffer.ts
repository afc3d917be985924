// Keeps the part of a tile layer that is in view on a canvas of its own. A frame then costs one
// drawImage, and no seam shows between tiles at any zoom.

import type { Look, MapArt, Stamp } from "../../src/base/map-art.ts";
import type { Rect } from "../../src/sim/maths/collision.ts";
import { frameAt, newContext, stamp } from "./tile-images.ts";

/** The class of each cell. */
export interface Cells {
  get(x: number, y: number): string | undefined;
}

type TileLayer = Look & { readonly cells: readonly number[] };

/** In cells. `right` and `bottom` are just outside it. */
interface Block {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** How far the view can move before the buffer is painted afresh. */
const SLACK_CELLS = 4;

export class TileBuffer {
  readonly #art: MapArt;
  readonly #layer: TileLayer;
  readonly #images: (index: number) => CanvasImageSource;
  readonly #classes: ReadonlyMap<string | undefined, number>;
  /** How many cells a tile may stick out beyond its own. */
  readonly #reach: number;
  /** The most pixels of an image to one of the map. A finer buffer would show no more. */
  readonly #finest: number;
  readonly #animated: boolean;
  readonly #ctx = newContext();
  #held: Block = { left: 0, top: 0, right: 0, bottom: 0 };
  /** The buffer's pixels to one of the map. */
  #density = 0;
  /** What is painted in each cell that is held, row after row. */
  #painted: (Stamp | undefined)[] = [];
  /** Whether that is just what the map's file says. */
  #asSaved = false;

  constructor(art: MapArt, layer: TileLayer, images: (index: number) => CanvasImageSource) {
    this.#art = art;
    this.#layer = layer;
    this.#images = images;
    this.#classes = new Map(art.classes);
    const stamps = art.tiles.flatMap((it) => it.sprite);
    this.#reach = stamps.reduce((most, it) => Math.max(most, reachOf(it, art)), 0);
    this.#finest = stamps.reduce(
      (most, { matrix: [a, b] }) => Math.max(most, Math.ceil(1 / Math.hypot(a, b))),
      1,
    );
    this.#animated = [...new Set(layer.cells)].some((it) => art.tiles[it].sprite.length > 1);
    // A browser that is short of memory may wipe a canvas.
    this.#ctx.canvas.addEventListener("contextrestored", () =>
      this.#hold(this.#held, this.#density),
    );
  }

  draw(ctx: CanvasRenderingContext2D, view: Rect, timeMs: number, cells?: Cells): void {
    const { tileWidth, tileHeight } = this.#art;
    const inView = {
      left: Math.floor(view.x / tileWidth),
      top: Math.floor(view.y / tileHeight),
      right: Math.ceil((view.x + view.w) / tileWidth),
      bottom: Math.ceil((view.y + view.h) / tileHeight),
    };
    const whole = { left: 0, top: 0, right: this.#art.width, bottom: this.#art.height };
    const needed = overlap(grow(inView, this.#reach), whole);
    if (isEmpty(needed)) return;
    // Halved as the view draws back, so that the buffer's size follows the screen's, not the map's.
    const { a, b } = ctx.getTransform();
    const density = Math.min(this.#finest, 2 ** Math.ceil(Math.log2(Math.hypot(a, b))));
    if (density !== this.#density || !contains(this.#held, needed))
      this.#hold(overlap(grow(needed, SLACK_CELLS), whole), density);
    if (cells || !this.#asSaved) this.#update(timeMs, cells);
    const { x, y, w, h } = this.#pixelsOf(grow(this.#held, this.#reach));
    ctx.drawImage(this.#ctx.canvas, x, y, w, h);
  }

  #pixelsOf({ left, top, right, bottom }: Block): Rect {
    const { tileWidth: w, tileHeight: h } = this.#art;
    return { x: left * w, y: top * h, w: (right - left) * w, h: (bottom - top) * h };
  }

  /** Empties the buffer and moves it there. */
  #hold(block: Block, density: number): void {
    const { x, y, w, h } = this.#pixelsOf(grow(block, this.#reach));
    const ctx = this.#ctx;
    // A cell takes a whole number of pixels, and is not smoothed, or its edges would fade into seams.
    const [scaleX, scaleY] = [this.#art.tileWidth, this.#art.tileHeight].map(
      (size) => Math.ceil(size * density) / size,
    );
    ctx.canvas.width = Math.round(w * scaleX);
    ctx.canvas.height = Math.round(h * scaleY);
    ctx.setTransform(scaleX, 0, 0, scaleY, -x * scaleX, -y * scaleY);
    ctx.imageSmoothingEnabled = false;
    ctx.globalAlpha = this.#layer.opacity;
    this.#held = block;
    this.#density = density;
    this.#painted = new Array((block.right - block.left) * (block.bottom - block.top));
    this.#asSaved = false;
  }

  #update(timeMs: number, cells: Cells | undefined): void {
    const { tiles, width } = this.#art;
    const held = this.#held;
    const changed = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let y = held.top, at = 0; y < held.bottom; y++) {
      for (let x = held.left; x < held.right; x++, at++) {
        const saved = tiles[this.#layer.cells[y * width + x]];
        const name = cells ? (cells.get(x, y) ?? "") : saved.class;
        // While its class stands, a cell keeps the very tile that it was given, flips and all.
        const tile = name === saved.class ? saved : tiles[this.#classes.get(name) ?? 0];
        const frame = frameAt(tile.sprite, timeMs);
        if (frame === this.#painted[at]) continue;
        this.#painted[at] = frame;
        changed.left = Math.min(changed.left, x);
        changed.top = Math.min(changed.top, y);
        changed.right = Math.max(changed.right, x + 1);
        changed.bottom = y + 1;
      }
    }
    this.#asSaved = !cells && !this.#animated;
    if (!isEmpty(changed)) this.#paint(grow(changed, this.#reach));
  }

  /** Clears the block, and paints every tile that may reach into it. */
  #paint(block: Block): void {
    const { tileWidth, tileHeight, order } = this.#art;
    const ctx = this.#ctx;
    const held = this.#held;
    const { x, y, w, h } = this.#pixelsOf(block);
    ctx.save();
    ctx.beginPath();
    ctx.rect(x, y, w, h);
    ctx.clip();
    ctx.clearRect(x, y, w, h);
    const { left, top, right, bottom } = overlap(grow(block, this.#reach), held);
    const columns = range(left, right, order.leftwards);
    for (const row of range(top, bottom, order.upwards)) {
      for (const column of columns) {
        const at = (row - held.top) * (held.right - held.left) + column - held.left;
        stamp(ctx, this.#painted[at], this.#images, column * tileWidth, row * tileHeight);
      }
    }
    ctx.restore();
  }
}

function reachOf({ matrix: [a, b, c, d, e, f], part: [, , w, h] }: Stamp, art: MapArt): number {
  // A tile in a cell is only ever turned by quarters, so two opposite corners bound it.
  const xs = [e, e + a * w + c * h].map((x) => x / art.tileWidth);
  const ys = [f, f + b * w + d * h].map((y) => y / art.tileHeight);
  return Math.ceil(Math.max(...[...xs, ...ys].flatMap((at) => [-at, at - 1])));
}

function range(from: number, to: number, backwards: boolean): number[] {
  return Array.from({ length: to - from }, (_, step) => (backwards ? to - 1 - step : from + step));
}

function grow({ left, top, right, bottom }: Block, by: number): Block {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

function overlap(a: Block, b: Block): Block {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

function contains(a: Block, b: Block): boolean {
  return a.left <= b.left && a.top <= b.top && a.right >= b.right && a.bottom >= b.bottom;
}

function isEmpty({ left, top, right, bottom }: Block): boolean {
  return left >= right || top >= bottom;
}
