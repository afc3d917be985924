// A replay's file is one chunk for each flush, end to end. A chunk is:
//
//   4 bytes  "ECR" and the format's version
//   4 bytes  the length of the rest, lowest byte first
//   records, compressed together as "deflate", each being:
//     count  its type
//     count  the checksum of the header that it is to be read by
//     count  the length of its body
//     count  the checksum of its body
//     bytes  its body
//
// Whatever changes how this folder stores anything must raise the version, and keep reading the old.

import { ByteReader, ByteWriter, join } from "./bytes.ts";

export const VERSION = 1;

export const HEADER = 0;
export const SEGMENT = 1;
/** The last record, without which a replay has been cut off. */
export const END = 2;

const MAGIC = [0x45, 0x43, 0x52];
const HEAD_BYTES = 8;
/** A stream that fails drops what it has not yet handed over, so it is fed a little at a time. */
const SLICE_BYTES = 4096;
/** Far more than the largest match that is recorded comes to. */
const MAX_INFLATED_BYTES = 128 * 1024 * 1024;

export interface FileRecord {
  readonly type: number;
  readonly header: number;
  readonly body: Uint8Array;
}

export interface Contents {
  readonly records: FileRecord[];
  /** Whether any bytes had to be passed over. */
  damaged: boolean;
  /** Whether any were in a later version of the format. */
  newer: boolean;
}

/** FNV-1a. */
export function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

export async function writeChunk(records: readonly FileRecord[]): Promise<Uint8Array<ArrayBuffer>> {
  const parts = records.flatMap(({ type, header, body }) => {
    const out = new ByteWriter();
    for (const count of [type, header, body.length, checksum(body)]) out.count(count);
    return [out.finish(), body];
  });
  const stream = new Blob([join(parts)]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const chunk = join([Uint8Array.of(...MAGIC, VERSION, 0, 0, 0, 0), packed]);
  new DataView(chunk.buffer).setUint32(4, packed.length, true);
  return chunk;
}

/** Every record that is whole. After damage it looks for the start of another chunk. */
export async function readFile(file: Uint8Array): Promise<Contents> {
  const contents: Contents = { records: [], damaged: false, newer: false };
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  let room = MAX_INFLATED_BYTES;
  for (let at = 0; at < file.length; ) {
    const found = at + HEAD_BYTES <= file.length && MAGIC.every((it, i) => file[at + i] === it);
    if (found && file[at + 3] === VERSION) {
      const end = at + HEAD_BYTES + view.getUint32(at + 4, true);
      const { bytes, whole } = await inflate(file.subarray(at + HEAD_BYTES, end), room);
      room -= bytes.length;
      if (readRecords(bytes, contents.records) && whole) {
        at = end;
        continue;
      }
    }
    contents.newer ||= found && at === 0 && file[3] > VERSION;
    contents.damaged = true;
    at++;
  }
  return contents;
}

async function inflate(
  packed: Uint8Array,
  most: number,
): Promise<{ bytes: Uint8Array; whole: boolean }> {
  const { readable, writable } = new DecompressionStream("deflate");
  const feed = async (): Promise<void> => {
    const writer = writable.getWriter();
    for (let at = 0; at < packed.length; at += SLICE_BYTES) {
      await writer.write(packed.slice(at, at + SLICE_BYTES));
    }
    await writer.close();
  };
  // The reader is told of the same failure.
  feed().catch(() => {});
  const reader = readable.getReader();
  const parts: Uint8Array[] = [];
  try {
    for (let size = 0; size <= most; ) {
      const { done, value } = await reader.read();
      if (done) return { bytes: join(parts), whole: true };
      parts.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch {
    // What came before the damage is still of use.
  }
  return { bytes: join(parts), whole: false };
}

/** Returns whether they were all sound. */
function readRecords(bytes: Uint8Array, records: FileRecord[]): boolean {
  const from = new ByteReader(bytes);
  let sound = true;
  try {
    while (from.remaining > 0) {
      const [type, header, length, sum] = [0, 0, 0, 0].map(() => from.count());
      const body = from.bytes(length);
      if (checksum(body) === sum) records.push({ type, header, body });
      else sound = false;
    }
  } catch {
    return false;
  }
  return sound;
}
