// How a map looks: what the build works out from Tiled's files, and `tilemap` draws.

/** The six numbers that a canvas's `transform` takes. */
export type Matrix = readonly [number, number, number, number, number, number];

/** A part of an image, and where it goes. */
export interface Stamp {
  /** An index into the art's `images`. */
  readonly image: number;
  readonly part: readonly [x: number, y: number, w: number, h: number];
  /** From the part's own pixels to its cell's or, outside a tile layer, to its layer's. */
  readonly matrix: Matrix;
  readonly durationMs: number;
  readonly opacity?: number;
}

/** The frames of an animation. A still picture has one. */
export type Sprite = readonly Stamp[];

/** With all that a layer inherits from its groups worked in. */
export interface Look {
  readonly visible: boolean;
  readonly opacity: number;
  /** Multiplies red, green, blue and alpha, each from 0 to 1. */
  readonly tint: readonly number[];
  readonly offset: { readonly x: number; readonly y: number };
  readonly parallax: { readonly x: number; readonly y: number };
}

export type ArtLayer<Name extends string = string> = Look & { readonly name: Name } & (
    | {
        /** Indexes into the art's `tiles`, row after row. */
        readonly cells: readonly number[];
      }
    | {
        readonly sprites: readonly Sprite[];
        /** The distance at which the sprites repeat along each axis; 0 if they do not. */
        readonly repeat: { readonly x: number; readonly y: number };
      }
  );

export interface MapArt<Name extends string = string> {
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** A CSS colour. */
  readonly background?: string;
  /** Which way rows and columns are drawn, which shows where tiles overlap. */
  readonly order: { readonly leftwards: boolean; readonly upwards: boolean };
  /** Where the middle of the view is when parallax moves no layer. */
  readonly parallaxOrigin: { readonly x: number; readonly y: number };
  /** `transparent` is the red, green and blue, from 0 to 255, of a colour that is not drawn. */
  readonly images: readonly { readonly url: string; readonly transparent?: readonly number[] }[];
  /** The first is the empty cell, which has no frames. */
  readonly tiles: readonly { readonly class: string; readonly sprite: Sprite }[];
  /** The tile that stands for each class. */
  readonly classes: readonly (readonly [name: string, tile: number])[];
  /** From the bottom up. */
  readonly layers: readonly ArtLayer<Name>[];
}
