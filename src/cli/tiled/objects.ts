// An object, with what it inherits from its template and its tile worked in.

import type { Rect } from "../../sim/maths/collision.ts";
import { cos, PI, type Point, sin } from "../../sim/maths/exact.ts";
import { beside, read, within } from "./files.ts";
import { type MapObject, type Property, Template } from "./format.ts";
import { type Laid, Tilesets } from "./tilesets.ts";

const SHAPES = ["point", "ellipse", "capsule", "polygon", "polyline", "text"] as const;

/** `x` and `y` are its top left corner, about which it is turned, in its layer's pixels. */
export interface Placed extends Rect {
  readonly id: number;
  readonly name: string;
  readonly class: string;
  readonly shape: (typeof SHAPES)[number] | "rectangle" | "tile";
  /** Radians, clockwise. */
  readonly rotation: number;
  readonly visible: boolean;
  readonly opacity: number;
  readonly properties: readonly Property[];
  /** The `y` that Tiled shows, by which it decides what is in front. */
  readonly depth: number;
  /** From the corner, before it is turned. */
  readonly points: readonly Point[] | undefined;
  readonly text: string | undefined;
  readonly laid: Laid | undefined;
}

/** Where a point that is given from an object's corner ends up. */
export function locate(object: Point & { rotation: number }, { x, y }: Point): Point {
  const [c, s] = [cos(object.rotation), sin(object.rotation)];
  return { x: object.x + x * c - y * s, y: object.y + x * s + y * c };
}

/** Reads the objects of one map. */
export class Objects {
  readonly #file: string;
  readonly #tilesets: Tilesets;
  readonly #templates = new Map<string, { object: MapObject; laid: Laid | undefined }>();

  constructor(file: string, tilesets: Tilesets) {
    this.#file = file;
    this.#tilesets = tilesets;
  }

  place(own: MapObject): Placed {
    const template = own.template ? this.#template(own.template) : undefined;
    const base = template?.object;
    const laid = own.gid ? this.#tilesets.lay(own.gid) : template?.laid;
    const shaped = SHAPES.some((it) => own[it]) ? own : (base ?? own);
    const w = own.width || base?.width || laid?.tile.part.w || 0;
    const h = own.height || base?.height || laid?.tile.part.h || 0;
    const rotation = ((own.rotation ?? base?.rotation ?? 0) * PI) / 180;
    const anchor = laid ? anchorOf(laid.tile.tileset.objectalignment) : { x: 0, y: 0 };
    return {
      id: own.id,
      name: own.name || base?.name || "",
      class: own.class || own.type || base?.class || base?.type || laid?.tile.class || "",
      shape: laid ? "tile" : (SHAPES.find((it) => shaped[it]) ?? "rectangle"),
      ...locate({ x: own.x, y: own.y, rotation }, { x: -anchor.x * w, y: -anchor.y * h }),
      w,
      h,
      rotation,
      visible: own.visible ?? base?.visible ?? true,
      opacity: own.opacity ?? base?.opacity ?? 1,
      properties: [laid?.tile, base, own].flatMap((it) => it?.properties ?? []),
      depth: own.y,
      points: shaped.polygon ?? shaped.polyline,
      text: shaped.text?.text,
      laid,
    };
  }

  #template(reference: string): { object: MapObject; laid: Laid | undefined } {
    const file = beside(this.#file, reference);
    const template =
      this.#templates.get(file) ??
      within(reference, () => {
        // Its global id counts from its own tileset, not from the map's.
        const { object, tileset } = read(Template, file);
        return { object, laid: new Tilesets(tileset ? [tileset] : [], file).lay(object.gid ?? 0) };
      });
    this.#templates.set(file, template);
    return template;
  }
}

/** The point by which Tiled holds a tile object, as shares of its width and height. */
function anchorOf(alignment: string): Point {
  if (alignment === "unspecified") return { x: 0, y: 1 };
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return { x: share("left", "right"), y: share("top", "bottom") };
}
