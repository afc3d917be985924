// Draws a Tiled map from the art that the build made of it.

import type { ArtLayer, MapArt } from "../../src/base/map-art.ts";
import type { Rect } from "../../src/sim/maths/collision.ts";
import type { Asset } from "./assets.ts";
import { type Cells, TileBuffer } from "./tile-buffer.ts";
import { frameAt, recolour, stamp } from "./tile-images.ts";

export interface TilemapOptions<Layer extends string> {
  /** Draws just these, in this order, even if they are hidden, and no background colour. */
  readonly layers?: readonly Layer[];
  /** The class that each cell of a layer has now, such as a grid in the globals. */
  readonly cells?: { readonly [Name in Layer]?: Cells };
  /** The clock for animated tiles; the page's own by default. */
  readonly timeMs?: number;
}

export interface Tilemap<Layer extends string> extends Asset {
  /** Draws it with its top left corner at (0, 0), and one of its pixels to a unit. */
  draw(ctx: CanvasRenderingContext2D, options?: TilemapOptions<Layer>): void;
}

export function tilemap<Layer extends string>(art: MapArt<Layer>): Tilemap<Layer> {
  let elements: HTMLImageElement[] | undefined;
  const recoloured = new Map<string, CanvasImageSource>();
  const buffers = new Map<ArtLayer, TileBuffer>();
  const url = art.images.map((it) => it.url).join(" or ");

  function imagesFor({ tint }: ArtLayer): (index: number) => CanvasImageSource {
    const loaded = elements;
    if (!loaded) throw new Error("A tilemap is used but is not listed in its view's assets.");
    return (index) => {
      const key = `${index} ${tint}`;
      const image =
        recoloured.get(key) ?? recolour(loaded[index], tint, art.images[index].transparent);
      recoloured.set(key, image);
      return image;
    };
  }

  function drawLayer(
    ctx: CanvasRenderingContext2D,
    layer: ArtLayer,
    timeMs: number,
    cells: Cells | undefined,
  ): void {
    const images = imagesFor(layer);
    const view = visibleArea(ctx);
    if ("cells" in layer) {
      const buffer = buffers.get(layer) ?? new TileBuffer(art, layer, images);
      buffers.set(layer, buffer);
      buffer.draw(ctx, view, timeMs, cells);
      return;
    }
    ctx.globalAlpha *= layer.opacity;
    for (const y of repeats(view.y, view.h, layer.repeat.y)) {
      for (const x of repeats(view.x, view.w, layer.repeat.x)) {
        for (const sprite of layer.sprites) stamp(ctx, frameAt(sprite, timeMs), images, x, y);
      }
    }
  }

  function named(name: Layer): ArtLayer<Layer> {
    const layer = art.layers.find((it) => it.name === name);
    if (!layer) throw new Error(`The map has no layer named "${name}".`);
    return layer;
  }

  return {
    url,
    async load() {
      elements = await Promise.all(
        art.images.map(async ({ url }) => {
          const element = new Image();
          element.src = url;
          await element.decode();
          return element;
        }),
      );
    },
    draw(ctx, { layers, cells, timeMs = performance.now() } = {}) {
      const view = visibleArea(ctx);
      // A canvas of no size, or a scale of zero, shows nothing.
      if (!(view.w > 0 && view.h > 0)) return;
      if (art.background && !layers) {
        ctx.save();
        ctx.fillStyle = art.background;
        ctx.fillRect(0, 0, art.width * art.tileWidth, art.height * art.tileHeight);
        ctx.restore();
      }
      for (const layer of layers?.map(named) ?? art.layers.filter((it) => it.visible)) {
        const { offset, parallax } = layer;
        ctx.save();
        ctx.translate(
          offset.x + (view.x + view.w / 2 - art.parallaxOrigin.x) * (1 - parallax.x),
          offset.y + (view.y + view.h / 2 - art.parallaxOrigin.y) * (1 - parallax.y),
        );
        drawLayer(ctx, layer, timeMs, cells?.[layer.name]);
        ctx.restore();
      }
    },
  };
}

/** The box round all that the canvas shows, in its present units. */
function visibleArea(ctx: CanvasRenderingContext2D): Rect {
  const { a, b, c, d, e, f } = ctx.getTransform().inverse();
  const { width, height } = ctx.canvas;
  const w = Math.abs(a * width) + Math.abs(c * height);
  const h = Math.abs(b * width) + Math.abs(d * height);
  return { x: e + (a * width + c * height - w) / 2, y: f + (b * width + d * height - h) / 2, w, h };
}

/** Where each copy starts, for enough of them to cover that span. */
function repeats(start: number, span: number, period: number): number[] {
  if (period === 0) return [0];
  const first = Math.floor(start / period);
  const length = Math.ceil((start + span) / period) - first;
  return Array.from({ length }, (_, index) => (first + index) * period);
}
