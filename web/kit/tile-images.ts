import type { Sprite, Stamp } from "../../src/base/map-art.ts";

export function frameAt(sprite: Sprite, timeMs: number): Stamp | undefined {
  if (sprite.length < 2) return sprite[0];
  let leftMs = timeMs % sprite.reduce((total, frame) => total + frame.durationMs, 0);
  for (const frame of sprite) {
    leftMs -= frame.durationMs;
    if (leftMs < 0) return frame;
  }
  return sprite[0];
}

export function stamp(
  ctx: CanvasRenderingContext2D,
  frame: Stamp | undefined,
  images: (index: number) => CanvasImageSource,
  x: number,
  y: number,
): void {
  if (!frame) return;
  const [a, b, c, d, e, f] = frame.matrix;
  const [, , w, h] = frame.part;
  ctx.save();
  ctx.globalAlpha *= frame.opacity ?? 1;
  ctx.transform(a, b, c, d, e + x, f + y);
  ctx.drawImage(images(frame.image), ...frame.part, 0, 0, w, h);
  ctx.restore();
}

export function newContext(): CanvasRenderingContext2D {
  return document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
}

/** Multiplies each channel by the tint's, and clears the pixels of the transparent colour. */
export function recolour(
  image: HTMLImageElement,
  tint: readonly number[],
  transparent: readonly number[] | undefined,
): CanvasImageSource {
  if (!transparent && tint.every((share) => share === 1)) return image;
  const { width, height } = image;
  const ctx = newContext();
  Object.assign(ctx.canvas, { width, height });
  ctx.drawImage(image, 0, 0);
  const pixels = ctx.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let at = 0; at < data.length; at += 4) {
    if (transparent?.every((value, channel) => data[at + channel] === value)) data[at + 3] = 0;
    for (let channel = 0; channel < 4; channel++) data[at + channel] *= tint[channel];
  }
  ctx.putImageData(pixels, 0, 0);
  return ctx.canvas;
}
