// Stored rooms and buddy lists hold these ids, so the recipes never change.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Account } from "./owner.ts";

/**
 * The public id for an account or, with none, for a browser's secret key. Clients choose their keys,
 * so the two recipes begin differently, and no key gives an account's id.
 */
export function playerId(key: string, account?: Account): string {
  const recipe = account
    ? `edgecade account ${JSON.stringify(account.id)}`
    : `edgecade player ${key}`;
  return bytesToHex(sha256(utf8ToBytes(recipe))).slice(0, 24);
}
