// Files that a drawing uses. Import each for its URL, and list it in the view's `assets`: the build
// then fails if it is missing, and the game does not start until it has loaded.

import type { Size } from "../../src/sim/maths/collision.ts";
import type { Point } from "../../src/sim/maths/exact.ts";

export interface Asset {
  readonly url: string;
  load(): Promise<void>;
}

export interface DrawOptions {
  /** In the canvas's present units; the picture's own size by default. */
  readonly width?: number;
  /** Radians, clockwise. */
  readonly rotation?: number;
  /** Mirrors it left to right. */
  readonly flip?: boolean;
}

export interface Picture extends Asset {
  /** Draws it centred on `at`. */
  draw(ctx: CanvasRenderingContext2D, at: Point, options?: DrawOptions): void;
}

export interface SpriteSheet extends Asset {
  /** Frames are numbered along the rows from 0. A fraction is dropped, and too high a number wraps round. */
  draw(ctx: CanvasRenderingContext2D, frame: number, at: Point, options?: DrawOptions): void;
}

/** A recorded sound, to be used wherever tones can be. */
export interface Sample extends Asset {
  readonly buffer: AudioBuffer;
}

function loaded<T>(url: string, value: T | undefined): T {
  if (value === undefined)
    throw new Error(`${url} is used but is not listed in its view's assets.`);
  return value;
}

/** `size` is that of one frame; without it, the whole image is the only frame. */
export function spriteSheet(url: string, size?: Size): SpriteSheet {
  let element: HTMLImageElement | undefined;
  return {
    url,
    async load() {
      const loading = new Image();
      loading.src = url;
      await loading.decode();
      element = loading;
    },
    draw(ctx, frame, { x, y }, { width, rotation = 0, flip = false } = {}) {
      const sheet = loaded(url, element);
      const { w, h } = size ?? { w: sheet.width, h: sheet.height };
      const across = Math.max(1, Math.floor(sheet.width / w));
      const count = across * Math.max(1, Math.floor(sheet.height / h));
      const index = ((Math.floor(frame) % count) + count) % count;
      const scale = (width ?? w) / w;
      ctx.save();
      ctx.translate(x, y);
      ctx.rotate(rotation);
      ctx.scale(flip ? -scale : scale, scale);
      ctx.drawImage(
        sheet,
        (index % across) * w,
        Math.floor(index / across) * h,
        w,
        h,
        -w / 2,
        -h / 2,
        w,
        h,
      );
      ctx.restore();
    },
  };
}

export function image(url: string): Picture {
  const sheet = spriteSheet(url);
  return { ...sheet, draw: (ctx, at, options) => sheet.draw(ctx, 0, at, options) };
}

export function sample(url: string): Sample {
  let buffer: AudioBuffer | undefined;
  return {
    url,
    async load() {
      // An offline context can decode before the player's first gesture, which a live one cannot wait for.
      const bytes = await (await fetch(url)).arrayBuffer();
      buffer = await new OfflineAudioContext(1, 1, 48_000).decodeAudioData(bytes);
    },
    get buffer() {
      return loaded(url, buffer);
    },
  };
}

export async function preload(assets: readonly Asset[] = []): Promise<void> {
  await Promise.all(
    assets.map((asset) =>
      asset.load().catch(() => {
        throw new Error(`The file ${asset.url} is missing or cannot be read.`);
      }),
    ),
  );
}
