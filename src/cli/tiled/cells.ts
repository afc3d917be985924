// A tile layer's data, in each of its encodings.

import { gunzipSync, inflateSync } from "node:zlib";
import { decompress } from "fzstd";
import { Failure } from "../failure.ts";
import { attempt } from "./files.ts";
import type { Layer, TiledMap } from "./format.ts";
import type { Laid, Tilesets } from "./tilesets.ts";

export interface Cell {
  readonly x: number;
  readonly y: number;
  readonly laid: Laid;
}

const MAX_GID = 0xffff_ffff;

const UNPACK: Record<Layer["compression"], (bytes: Buffer) => Uint8Array> = {
  "": (bytes) => bytes,
  gzip: gunzipSync,
  zlib: inflateSync,
  zstd: decompress,
};

/** Those that hold a tile. */
export function cellsOf(layer: Layer, map: TiledMap, tilesets: Tilesets): Cell[] {
  const { x, y, width = map.width, height = map.height, data = [] } = layer;
  // An empty layer of an infinite map has no chunks, and in XML nothing says that it might have.
  const blank = map.infinite && String(data).trim() === "";
  const chunks = layer.chunks ?? (blank ? [] : [{ x, y, width, height, data }]);
  return chunks.flatMap(({ x, y, width, height, data }) => {
    const gids = decode(data, layer);
    if (gids.length !== width * height)
      throw new Failure(`it has ${gids.length} cells, but is ${width} by ${height}`);
    return gids.flatMap((gid, index) => {
      const laid = tilesets.lay(gid);
      return laid ? { x: x + (index % width), y: y + Math.floor(index / width), laid } : [];
    });
  });
}

function decode(data: string | number[], { encoding, compression }: Layer): number[] {
  if (typeof data !== "string") return data.map(gidOf);
  if (encoding === "csv") return (data.match(/[^\s,]+/g) ?? []).map(gidOf);
  const packed = attempt("its data is not base64", () => Buffer.from(atob(data), "latin1"));
  const bytes = Buffer.from(
    attempt(`its ${compression} data is damaged`, () => UNPACK[compression](packed)),
  );
  if (bytes.length % 4 !== 0) throw new Failure("its data ends in the middle of a cell");
  return Array.from({ length: bytes.length / 4 }, (_, index) => bytes.readUInt32LE(index * 4));
}

function gidOf(written: string | number): number {
  if (/^\d+$/.test(String(written)) && Number(written) <= MAX_GID) return Number(written);
  throw new Failure(`"${written}" is not a tile's id`);
}
