// Storage refuses a value of over 2 MB, so a larger one is kept in pieces. Its bytes are its JSON and
// then the contents of its typed arrays, each of which stands in the JSON as its type and length.
// The value's own row says how to join the pieces, and holds the first.

import * as v from "valibot";

/** Leaves room for the key and for storage's own framing. */
const ROW_BYTES = 1_900_000;
/** What one call to storage may name. That many rows are more than a room's memory could hold. */
const MAX_ROWS = 128;
/** The most that storage spends on a number, or on the tag and length of anything else. */
const ITEM_BYTES = 16;

const ARRAYS = { Uint8Array, Int16Array, Int32Array, Float64Array };

const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const piece = v.instance(Uint8Array);

/** Whatever changes this format must raise the version and keep reading the old one. */
const storedHead = v.object({
  inPieces: v.object({
    version: v.literal(1),
    more: v.pipe(count, v.maxValue(MAX_ROWS - 1)),
    jsonBytes: count,
  }),
  first: piece,
});
const arrayStandIn = v.strictObject({
  $array: v.picklist(["Uint8Array", "Int16Array", "Int32Array", "Float64Array"]),
  bytes: count,
});

/** Returns the value's own row, and then any others that it needs. */
export function split(value: unknown): unknown[] {
  if (mostBytes(value) <= ROW_BYTES) return [value];
  const arrays: Uint8Array[] = [];
  const json = new TextEncoder().encode(
    JSON.stringify(value, (_, item: unknown) => {
      if (!ArrayBuffer.isView(item)) return item;
      arrays.push(new Uint8Array(item.buffer, item.byteOffset, item.byteLength));
      return { $array: item.constructor.name, bytes: item.byteLength };
    }),
  );
  const bytes = concat([json, ...arrays]);
  // Copies, since storage would keep the whole buffer behind a view.
  const [first, ...more] = Array.from({ length: Math.ceil(bytes.length / ROW_BYTES) }, (_, i) =>
    bytes.slice(i * ROW_BYTES, (i + 1) * ROW_BYTES),
  );
  return [{ inPieces: { version: 1, more: more.length, jsonBytes: json.length }, first }, ...more];
}

/** How many other rows belong to the value that has this row. */
export function morePieces(own: unknown): number {
  return v.is(storedHead, own) ? own.inPieces.more : 0;
}

/** Undoes `split`. Pieces that do not fit are returned as they are, for the reader to set aside. */
export function join(own: unknown, more: readonly unknown[]): unknown {
  if (!v.is(storedHead, own)) return own;
  try {
    const bytes = concat([own.first, ...v.parse(v.array(piece), more)]);
    let at = own.inPieces.jsonBytes;
    const value: unknown = JSON.parse(
      new TextDecoder().decode(bytes.subarray(0, at)),
      (_, item) => {
        if (!v.is(arrayStandIn, item)) return item;
        at += item.bytes;
        return new ARRAYS[item.$array](bytes.buffer.slice(at - item.bytes, at));
      },
    );
    if (at === bytes.length) return value;
  } catch {
    // Dealt with below, like pieces of the wrong length.
  }
  return { own, more };
}

/** No less than what storage makes of the value. */
function mostBytes(value: unknown): number {
  if (typeof value === "string") return ITEM_BYTES + 2 * value.length;
  if (typeof value !== "object" || value === null) return ITEM_BYTES;
  if (ArrayBuffer.isView(value)) return 2 * ITEM_BYTES + value.buffer.byteLength;
  let sum = ITEM_BYTES;
  if (Array.isArray(value)) for (const item of value) sum += mostBytes(item);
  else for (const [key, item] of Object.entries(value)) sum += mostBytes(key) + mostBytes(item);
  return sum;
}

function concat(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
