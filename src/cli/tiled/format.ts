// Tiled's JSON format, as far as it is used: https://doc.mapeditor.org/en/stable/reference/json-map-format/
// XML is brought into the same shape first, so a number or a flag may be written as text.

import * as v from "valibot";

const number = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.trim(), v.nonEmpty(), v.transform(Number))]),
  v.number((issue) => `expected a number, not ${issue.received}`),
  v.finite(),
);
const integer = v.pipe(number, v.integer());
const whole = v.pipe(integer, v.minValue(0));
const positive = v.pipe(integer, v.minValue(1));
const flag = v.union([
  v.boolean(),
  v.pipe(
    v.picklist(["0", "1", "false", "true"]),
    v.transform((text) => text === "1" || text === "true"),
  ),
]);
const text = v.optional(v.string(), "");
const point = v.object({ x: v.optional(number, 0), y: v.optional(number, 0) });

/** From #RRGGBB or #AARRGGBB to red, green, blue and alpha, each from 0 to 255. */
const colour = v.pipe(
  v.string(),
  v.regex(/^#?([\da-f]{2}){3,4}$/i, (issue) => `${issue.received} is not a colour`),
  v.transform((hex) => {
    const [alpha, ...rest] = Buffer.from(hex.replace("#", "").padStart(8, "f"), "hex");
    return [...rest, alpha];
  }),
);

function oneOf<const Name extends string>(...names: Name[]) {
  const supported = names.filter(Boolean).join(", ");
  return v.picklist(names, (issue) => `${issue.received} is not supported, only ${supported}`);
}

const TOO_OLD = "expected a list. If this is from before Tiled 1.2, save it again with a newer one";

const Property = v.object({ name: v.string(), propertytype: text, value: v.unknown() });

/** Tiled 1.9 writes a class as `class`, and the versions before and after as `type`. */
const classed = {
  class: text,
  type: text,
  properties: v.optional(v.array(Property, TOO_OLD), []),
};

/** What is left out may come from a template, so little has a default. */
const MapObject = v.object({
  ...classed,
  id: v.optional(whole, 0),
  name: text,
  template: v.optional(v.string()),
  gid: v.optional(whole),
  x: v.optional(number, 0),
  y: v.optional(number, 0),
  width: v.optional(number),
  height: v.optional(number),
  rotation: v.optional(number),
  opacity: v.optional(number),
  visible: v.optional(flag),
  point: v.optional(flag),
  ellipse: v.optional(flag),
  capsule: v.optional(flag),
  polygon: v.optional(v.array(point)),
  polyline: v.optional(v.array(point)),
  text: v.optional(v.object({ text })),
});

const data = v.union([v.string(), v.array(whole)]);

export const Layer = v.object({
  ...classed,
  type: oneOf("tilelayer", "objectgroup", "imagelayer", "group"),
  id: v.optional(whole),
  name: text,
  visible: v.optional(flag, true),
  opacity: v.optional(number, 1),
  tintcolor: v.optional(colour, "#ffffff"),
  mode: v.optional(oneOf("normal")),
  offsetx: v.optional(number, 0),
  offsety: v.optional(number, 0),
  parallaxx: v.optional(number, 1),
  parallaxy: v.optional(number, 1),
  x: v.optional(number, 0),
  y: v.optional(number, 0),
  width: v.optional(whole),
  height: v.optional(whole),
  encoding: v.optional(oneOf("csv", "base64"), "csv"),
  compression: v.optional(oneOf("", "gzip", "zlib", "zstd"), ""),
  data: v.optional(data),
  chunks: v.optional(
    v.array(v.object({ x: integer, y: integer, width: whole, height: whole, data })),
  ),
  draworder: v.optional(oneOf("topdown", "index"), "topdown"),
  objects: v.optional(v.array(MapObject), []),
  image: text,
  transparentcolor: v.optional(colour),
  repeatx: v.optional(flag, false),
  repeaty: v.optional(flag, false),
  layers: v.optional(v.array(v.unknown()), []),
});

const Tile = v.object({
  ...classed,
  id: whole,
  image: text,
  x: v.optional(whole, 0),
  y: v.optional(whole, 0),
  width: v.optional(whole),
  height: v.optional(whole),
  animation: v.optional(v.array(v.object({ tileid: whole, duration: whole })), []),
});

export const Tileset = v.object({
  name: text,
  tilewidth: whole,
  tileheight: whole,
  margin: v.optional(whole, 0),
  spacing: v.optional(whole, 0),
  columns: v.optional(whole),
  image: text,
  transparentcolor: v.optional(colour),
  tileoffset: v.optional(point, {}),
  objectalignment: v.optional(
    oneOf(
      ...["unspecified", "topleft", "top", "topright", "left"],
      ...["center", "right", "bottomleft", "bottom", "bottomright"],
    ),
    "unspecified",
  ),
  tilerendersize: v.optional(oneOf("tile", "grid"), "tile"),
  fillmode: v.optional(oneOf("stretch", "preserve-aspect-fit"), "stretch"),
  tiles: v.optional(v.array(Tile, TOO_OLD), []),
});

/** It has a `source`, or else is a whole tileset. */
const TilesetUse = v.looseObject({ firstgid: positive, source: v.optional(v.string()) });

export const Template = v.object({ object: MapObject, tileset: v.optional(TilesetUse) });

export const TiledMap = v.object({
  ...classed,
  orientation: oneOf("orthogonal"),
  renderorder: v.optional(oneOf("right-down", "right-up", "left-down", "left-up"), "right-down"),
  width: whole,
  height: whole,
  tilewidth: positive,
  tileheight: positive,
  infinite: v.optional(flag, false),
  backgroundcolor: v.optional(colour),
  parallaxoriginx: v.optional(number, 0),
  parallaxoriginy: v.optional(number, 0),
  tilesets: v.optional(v.array(TilesetUse), []),
  layers: v.array(v.unknown()),
});

const Member = v.object({ name: v.string(), propertyType: text, value: v.unknown() });

export const Project = v.object({
  propertyTypes: v.optional(
    v.array(v.object({ name: v.string(), members: v.optional(v.array(Member), []) })),
    [],
  ),
});

export type Property = v.InferOutput<typeof Property>;
export type MapObject = v.InferOutput<typeof MapObject>;
export type Layer = v.InferOutput<typeof Layer>;
export type Tileset = v.InferOutput<typeof Tileset>;
export type TilesetUse = v.InferOutput<typeof TilesetUse>;
export type TiledMap = v.InferOutput<typeof TiledMap>;
export type Project = v.InferOutput<typeof Project>;
