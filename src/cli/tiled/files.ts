// Reads Tiled's files, and says where a problem is.

import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { imageSize } from "image-size";
import * as v from "valibot";
import type { Size } from "../../sim/maths/collision.ts";
import { Failure } from "../failure.ts";
import { fromXml } from "./xml.ts";

const BROWSER_FORMATS = ["png", "jpg", "gif", "webp", "avif", "bmp", "svg"];

/** Puts `place` before the message of any failure. Nested, they spell the way to the cause. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Failure ? new Failure(`${place}: ${error.message}`) : error;
  }
}

/** For a library's call, whose every error means that the input is bad. */
export function attempt<T>(problem: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(`${problem} (${(error as Error).message.split("\n")[0]})`);
  }
}

export function check<T>(schema: v.GenericSchema<unknown, T>, json: unknown): T {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue) ?? "its content";
  throw new Failure(issue.input === undefined ? `${path} is missing` : `${path}: ${issue.message}`);
}

/** The file that `file` refers to as `reference`. */
export function beside(file: string, reference: string): string {
  return resolve(dirname(file), reference.replaceAll("\\", "/"));
}

function bytesOf(file: string): Buffer {
  if (!existsSync(file)) throw new Failure("there is no such file");
  return attempt("it cannot be read", () => readFileSync(file));
}

/** Goes by the content, as Tiled also saves its files as .xml and .json. */
export function read<T>(schema: v.GenericSchema<unknown, T>, file: string): T {
  const text = attempt("it is not UTF-8. Save it again with Tiled", () =>
    new TextDecoder("utf-8", { fatal: true }).decode(bytesOf(file)),
  ).trim();
  if (!text) throw new Failure("it is empty");
  const json = text.startsWith("<")
    ? attempt("it is not valid XML", () => fromXml(text))
    : attempt("it is not valid JSON", () => JSON.parse(text));
  return check(schema, json);
}

export interface Image extends Size {
  readonly file: string;
  /** The red, green and blue of a colour that is not drawn. */
  readonly transparent: readonly number[] | undefined;
}

/** Measures it, because the size that Tiled noted is left out of some files and stale in others. */
export function readImage(file: string, reference: string, transparent?: number[]): Image {
  if (reference.startsWith("data:"))
    throw new Failure("an embedded image is not supported. Save it as a file of its own");
  return within(reference, () => {
    const path = beside(file, reference);
    // A bundler takes these for parts of a URL.
    if (/[#?]/.test(reference))
      throw new Failure('a "#" or "?" in an image\'s path is not supported');
    const { width, height, type } = attempt("it is not an image", () => imageSize(bytesOf(path)));
    if (!BROWSER_FORMATS.includes(type ?? ""))
      throw new Failure(`browsers cannot show ${type} images. Save it as a PNG`);
    return { file: path, w: width, h: height, transparent: transparent?.slice(0, 3) };
  });
}
