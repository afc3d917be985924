// Everything that a socket does to a room: arriving, asking for things, and going.

import { cleanName, defaultName } from "../../base/names.ts";
import { playerId } from "../../base/player-id.ts";
import { WireError } from "../../wire/bits.ts";
import { CLOSE_NORMAL, type ClientMessage } from "../../wire/messages.ts";
import { INPUTS, MAX_MESSAGE_BYTES, REQUESTS } from "../limits.ts";
import type { Member } from "../people/members.ts";
import { type Origin, Peer, type Refusal, type RoomSocket } from "../people/peer.ts";
import type { Room } from "../room.ts";
import { REMOVED } from "./host.ts";
import { grant, setWatching } from "./member.ts";
import { parseRequest } from "./parse.ts";

type Hello = Extract<ClientMessage, { type: "hello" }>;

export const UPDATING = "The room is being updated.";

const utf8 = new TextEncoder();

export function open(room: Room, socket: RoomSocket, origin: Origin): void {
  room.group.meet(new Peer(socket, origin, room.platform.now()), room.admission.capacity);
}

/** For a socket that stayed open while the room hibernated. */
export function reopen(
  room: Room,
  socket: RoomSocket,
  { player, tab }: Pick<Member, "player" | "tab">,
): void {
  const peer = new Peer(socket, {}, socket.pingedAt ?? room.platform.now());
  const member = room.members.returning(player, tab);
  if (member?.tab === tab) room.group.attach(peer, member);
  else peer.close("retry", "The room restarted.");
}

export function closed(room: Room, socket: RoomSocket, code: number): void {
  const peer = room.peers.get(socket);
  if (!peer) return;
  // A tab that is closing hides first, but it is not coming back from another app.
  if (peer.member && code === CLOSE_NORMAL) peer.member.hiddenAt = null;
  room.group.drop(peer);
  if (peer.member) noteChange(room);
}

export function receive(room: Room, socket: RoomSocket, data: string | Uint8Array): void {
  const peer = room.peers.get(socket);
  if (!peer) return;
  peer.heardAt = room.platform.now();
  room.faults.guard(() => {
    try {
      route(room, peer, data);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      room.group.dismiss(peer, "bad-message", error.message);
      if (peer.member) noteChange(room);
    }
  });
}

function noteChange(room: Room): void {
  room.saver.owe();
  room.settle();
}

function route(room: Room, peer: Peer, data: string | Uint8Array): void {
  const { counts } = room.heartbeat;
  const isText = typeof data === "string";
  // The platform lets 32 MiB through, which is too much even to measure.
  const bytes = isText && data.length <= MAX_MESSAGE_BYTES ? utf8.encode(data).length : data.length;
  if (bytes > MAX_MESSAGE_BYTES) {
    throw new WireError(`A message may be at most ${MAX_MESSAGE_BYTES} bytes.`);
  }
  if (!(isText ? peer.requests : peer.inputs).take(peer.heardAt)) {
    const [{ everyMs }, what] = isText ? [REQUESTS, "requests"] : [INPUTS, "inputs"];
    throw new WireError(`A socket may send at most ${1000 / everyMs} ${what} a second.`);
  }
  counts.bytesIn += bytes;

  const request = isText ? parseRequest(data) : data;
  if (!peer.member) {
    if (request instanceof Uint8Array || request.type !== "hello")
      throw new WireError("Say hello first.");
    const refusal = hello(room, peer, request);
    if (refusal) room.group.dismiss(peer, refusal.why, refusal.reason);
  } else if (request instanceof Uint8Array) {
    const receipt = peer.stream?.receive(request, room.nowTick);
    counts.inputs++;
    if (receipt?.late) counts.lateInputs++;
    // With no stream ever, the input is from someone who was playing when the room was put away.
    const active = receipt?.active || peer.epoch === undefined;
    if (active && !peer.member.watching) room.touch();
  } else {
    grant(room, peer, peer.member, request);
  }
}

function hello(room: Room, peer: Peer, request: Hello): Refusal | undefined {
  const { build, key, tab, name = "", watch, hidden, idleMs } = request;
  if (room.halted) return room.halted;
  if (build !== room.platform.build) {
    // A page that agrees with the Worker would only be given the same again by a reload.
    if (build === peer.origin.build) return { why: "updating", reason: UPDATING };
    return { why: "outdated", reason: "The page and the server are of different versions." };
  }
  const player = playerId(key);
  if (room.group.bars(player)) return { why: "removed", reason: REMOVED };
  room.faults.guard(() => room.expire());
  if (room.halted) return room.halted;

  let member = room.members.returning(player, tab);
  if (!member) {
    const refusal = room.admission.admit(watch ?? false);
    if (refusal) return refusal;
    if (!watch) room.reporter?.noteArrival();
    member = room.members.add(player, tab, cleanName(name) || defaultName(peer.origin, player));
    member.watching = watch ?? false;
  }
  member.tab = tab;
  member.hiddenAt = hidden ? (member.hiddenAt ?? room.platform.now()) : null;
  if (!hidden) room.seating.setAway(member, false);
  room.group.attach(peer, member);
  room.group.recap(peer);
  peer.socket.remember({ player, tab });
  // A reloaded page does not know that its player had chosen only to watch.
  setWatching(room, member, watch ?? member.watching);
  if (!member.watching) room.touch(idleMs);
  noteChange(room);
  return undefined;
}
