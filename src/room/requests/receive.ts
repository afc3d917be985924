// Every message starts here. It is measured, and then passed on as a hello, an input or a request.

import { WireError } from "../../wire/bits.ts";
import { INPUTS, MAX_MESSAGE_BYTES, REQUESTS } from "../limits.ts";
import type { Member } from "../people/members.ts";
import type { Peer } from "../people/peer.ts";
import type { RoomContext } from "./context.ts";
import { hello } from "./hello.ts";
import { memberRequest } from "./member.ts";
import { parseRequest } from "./parse.ts";

const utf8 = new TextEncoder();

/** Hangs up on a socket that breaks the protocol. Throws whatever a game's hook throws. */
export function receive(room: RoomContext, peer: Peer, data: string | Uint8Array): void {
  peer.heardAt = room.platform.now();
  try {
    room.stats.counts.bytesIn += measure(peer, data);
    route(room, peer, data);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    room.peers.dismiss(peer, { why: "bad-message", reason: error.message });
  }
}

/** Returns its bytes, unless it is too big or too soon. */
function measure(peer: Peer, data: string | Uint8Array): number {
  const isText = typeof data === "string";
  // The platform lets 32 MiB through, which is too much even to encode.
  const bytes = isText && data.length <= MAX_MESSAGE_BYTES ? utf8.encode(data).length : data.length;
  if (bytes > MAX_MESSAGE_BYTES) {
    throw new WireError(`A message may be at most ${MAX_MESSAGE_BYTES} bytes.`);
  }
  if ((isText ? peer.requests : peer.inputs).take(peer.heardAt)) return bytes;
  const [{ everyMs }, what] = isText ? [REQUESTS, "requests"] : [INPUTS, "inputs"];
  throw new WireError(`A socket may send at most ${1000 / everyMs} ${what} a second.`);
}

function route(room: RoomContext, peer: Peer, data: string | Uint8Array): void {
  const { member } = peer;
  const message = typeof data === "string" ? parseRequest(data) : data;
  if (!(message instanceof Uint8Array) && message.type === "hello") {
    if (member) throw new WireError("Say hello only once.");
    const refusal = hello(room, peer, message);
    if (refusal) room.peers.dismiss(peer, refusal);
  } else if (!member) {
    throw new WireError("Say hello first.");
  } else if (message instanceof Uint8Array) {
    input(room, peer, member, message);
  } else {
    const reason = memberRequest(room, peer, member, message);
    if (reason) peer.tell({ type: "refused", message: reason });
  }
}

function input(room: RoomContext, peer: Peer, member: Member, bytes: Uint8Array): void {
  const { counts } = room.stats;
  const receipt = peer.stream?.receive(bytes, room.nowTick);
  counts.inputs++;
  if (receipt?.late) counts.lateInputs++;
  // A socket that has had no stream in this life of the room was playing when the last one ended.
  const active = receipt?.active || peer.epoch === undefined;
  if (active && !member.watching) room.noteActivity();
}
