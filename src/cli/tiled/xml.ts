// Brings a .tmx, .tsx or .tx file into the shape of its JSON twin, so that one reader serves both.

import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { Failure } from "../failure.ts";

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

export function fromXml(text: string): Json {
  return convert(parseXml(text).root as XmlElement);
}

function elementsIn(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children
    .filter((child) => child instanceof XmlElement)
    .filter((child) => name === undefined || child.name === name);
}

function convert(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const add = (list: string, item: Json): void => {
    json[list] ??= [];
    (json[list] as Json[]).push(item);
  };
  if (element.name === "map") json.layers = [];
  for (const child of elementsIn(element)) {
    const { name, attributes } = child;
    const type = LAYER_TYPES.get(name);
    if (type) add("layers", { ...convert(child), type });
    else if (element.name === "template") json[name] = convert(child);
    else if (["tileset", "tile", "object"].includes(name)) add(`${name}s`, convert(child));
    else if (["point", "ellipse", "capsule"].includes(name)) json[name] = true;
    else if (name === "polygon" || name === "polyline") json[name] = points(attributes.points);
    else if (name === "text") json.text = { text: child.text };
    else if (name === "tileoffset") json.tileoffset = attributes;
    else if (name === "animation") json.animation = elementsIn(child).map(convert);
    else if (name === "properties") json.properties = elementsIn(child).map(property);
    else if (name === "image") Object.assign(json, image(child));
    else if (name === "data") Object.assign(json, data(child));
  }
  return json;
}

function points(text = ""): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y = ""] = pair.split(",");
    return { x, y };
  });
}

function image(element: XmlElement): Json {
  const { source, trans } = element.attributes;
  const embedded = elementsIn(element, "data").length > 0;
  return { image: embedded ? "data:" : source, transparentcolor: trans };
}

function data(element: XmlElement): Json {
  const { encoding, compression } = element.attributes;
  const cells = (holder: XmlElement): unknown =>
    encoding ? holder.text : elementsIn(holder, "tile").map((tile) => tile.attributes.gid ?? 0);
  const chunks = elementsIn(element, "chunk").map((it) => ({ ...it.attributes, data: cells(it) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cells(element) }) };
}

function property(element: XmlElement): Json {
  const { name, propertytype } = element.attributes;
  return { name, propertytype, value: propertyValue(element) };
}

function propertyValue(element: XmlElement): unknown {
  const { name, type = "string", value = element.text } = element.attributes;
  switch (type) {
    case "string":
    case "color":
    case "file":
      return value;
    case "int":
    case "float":
    case "object":
      if (value.trim() && Number.isFinite(Number(value))) return Number(value);
      break;
    case "bool":
      if (/^(true|false|1|0)$/.test(value)) return value === "true" || value === "1";
      break;
    case "list":
      return elementsIn(element, "item").map(property);
    case "class":
      return Object.fromEntries(
        elementsIn(element, "properties")
          .flatMap((members) => elementsIn(members))
          .map((member) => [member.attributes.name, propertyValue(member)]),
      );
    default:
      throw new Failure(`property "${name}" is of the type "${type}", which is not supported`);
  }
  throw new Failure(`property "${name}" is "${value}", which is no ${type}`);
}
