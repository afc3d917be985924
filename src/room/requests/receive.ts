// Every message starts here. It is measured, and then passed on as what it is.

import { WireError } from "../../wire/bits.ts";
import { MAX_TOKEN_LENGTH } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import { INPUTS, MAX_BACKLOG, TEXTS } from "../limits.ts";
import type { Member } from "../people/members.ts";
import type { Peer, Refusal } from "../people/peer.ts";
import { answerOnce } from "./answer.ts";
import { hello } from "./hello.ts";
import { memberRequest, memberSignal } from "./member.ts";
import { type Parsed, parseMessage } from "./parse.ts";
import { vettingOf } from "./vet.ts";

const LEFT: Refusal = { why: "left", reason: "You left the room." };
const utf8 = new TextEncoder();

/** Hangs up on a socket that breaks the protocol. Throws whatever a game's hook throws. */
export function receive(room: RoomContext, peer: Peer, data: string | Uint8Array): void {
  const now = room.platform.now();
  // One who has left cannot keep their socket open by talking.
  if (!peer.hasLeft) peer.heardAt = now;
  orHangUp(room, peer, () => {
    const maxBytes =
      room.rations.maxBytes(room.match.ruleset) + (peer.client ? 0 : MAX_TOKEN_LENGTH);
    room.stats.counts.bytesIn += measure(peer, data, maxBytes, now);
    if (typeof data === "string") inTurn(room, peer, parseMessage(data));
    else route(room, peer, { is: "input", data });
  });
}

function orHangUp(room: RoomContext, peer: Peer, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    room.peers.dismiss(peer, { why: "bad-message", reason: error.message });
  }
}

/** Keeps a socket's hello and requests in order while the owner's code looks at one of them. */
function inTurn(room: RoomContext, peer: Peer, message: Parsed): void {
  const later = (work: () => void): void =>
    room.attend(peer.socket, () => orHangUp(room, peer, work));
  if (peer.backlog && !(peer.member && message.is === "signal")) {
    if (peer.backlog.push(() => later(() => inTurn(room, peer, message))) <= MAX_BACKLOG) return;
    throw new WireError(`At most ${MAX_BACKLOG} messages may wait for an answer.`);
  }
  const vet = vettingOf(room, peer, message);
  if (!vet) {
    route(room, peer, message);
    return;
  }
  const backlog: (() => void)[] = [];
  peer.backlog = backlog;
  vet((vetted) => {
    peer.backlog = undefined;
    later(() => route(room, peer, vetted));
    for (const next of backlog) next();
  });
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

function route(
  room: RoomContext,
  peer: Peer,
  message: Parsed | { is: "input"; data: Uint8Array },
): void {
  const { member } = peer;
  if ((message.is === "hello") !== (peer.client === "")) {
    throw new WireError(message.is === "hello" ? "Say hello only once." : "Say hello first.");
  }
  switch (message.is) {
    case "hello": {
      const refusal = hello(room, peer, message.hello, message.who);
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
