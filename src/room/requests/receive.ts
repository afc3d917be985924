// Every message starts here. It is measured, and then passed on as what it is.

import { WireError } from "../../wire/bits.ts";
import type { RoomContext } from "../context.ts";
import { INPUTS, TEXTS } from "../limits.ts";
import type { Member } from "../people/members.ts";
import type { Peer, Refusal } from "../people/peer.ts";
import { answerOnce } from "./answer.ts";
import { hello } from "./hello.ts";
import { memberRequest, memberSignal } from "./member.ts";
import { parseMessage } from "./parse.ts";

const LEFT: Refusal = { why: "left", reason: "You left the room." };
const utf8 = new TextEncoder();

/** Hangs up on a socket that breaks the protocol. Throws whatever a game's hook throws. */
export function receive(room: RoomContext, peer: Peer, data: string | Uint8Array): void {
  const now = room.platform.now();
  // One who has left cannot keep their socket open by talking.
  if (!peer.hasLeft) peer.heardAt = now;
  try {
    room.stats.counts.bytesIn += measure(
      peer,
      data,
      room.rations.maxBytes(room.match.ruleset),
      now,
    );
    route(room, peer, data);
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    room.peers.dismiss(peer, { why: "bad-message", reason: error.message });
  }
}

/** Returns its bytes, unless it is too big or too soon. */
function measure(peer: Peer, data: string | Uint8Array, maxBytes: number, now: number): number {
  const isText = typeof data === "string";
  // The platform lets 32 MiB through, which is too much even to encode.
  const bytes = isText && data.length <= maxBytes ? utf8.encode(data).length : data.length;
  if (bytes > maxBytes) {
    throw new WireError(`A message may be at most ${maxBytes} bytes.`);
  }
  if ((isText ? peer.texts : peer.inputs).take(now)) return bytes;
  const [{ everyMs }, what] = isText ? [TEXTS, "requests"] : [INPUTS, "inputs"];
  throw new WireError(`A socket may send at most ${1000 / everyMs} ${what} a second.`);
}

function route(room: RoomContext, peer: Peer, data: string | Uint8Array): void {
  const { member } = peer;
  const message = typeof data === "string" ? parseMessage(data) : ({ is: "input", data } as const);
  if ((message.is === "hello") !== (peer.client === "")) {
    throw new WireError(message.is === "hello" ? "Say hello only once." : "Say hello first.");
  }
  switch (message.is) {
    case "hello": {
      const refusal = hello(room, peer, message.hello);
      if (refusal) room.peers.dismiss(peer, refusal);
      break;
    }
    case "input":
      if (member) input(room, peer, member, message.data);
      break;
    case "signal":
      if (member) memberSignal(room, peer, member, message.signal);
      break;
    case "misfit":
      answerOnce(room, peer, message.n, () => message.reason);
      break;
    case "request":
      answerOnce(room, peer, message.n, () =>
        memberRequest(room, peer, message.request, peer.heardAt - (message.earlierMs ?? 0)),
      );
      // With no number, there is no receipt for it to wait for.
      if (peer.hasLeft && message.n === undefined) room.peers.dismiss(peer, LEFT);
  }
}

function input(room: RoomContext, peer: Peer, member: Member, bytes: Uint8Array): void {
  const { counts } = room.stats;
  const arrival = peer.stream?.receive(bytes, room.nowTick);
  counts.inputs++;
  if (arrival?.late) counts.lateInputs++;
  // A socket that has had no stream in this life of the room was playing when the last one ended.
  const active = arrival?.active || peer.epoch === undefined;
  if (active && !member.watching) room.noteActivity();
}
