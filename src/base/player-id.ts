import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** The public id for a browser's secret key. Stored rooms hold these, so the recipe never changes. */
export function playerId(key: string): string {
  return bytesToHex(sha256(utf8ToBytes(`edgecade player ${key}`))).slice(0, 24);
}
