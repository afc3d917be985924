// Everything that a socket does to a room: arriving, asking for things, and going.

import { WireError } from "../wire/bits.ts";
import { CLOSE_NORMAL, type ClientMessage } from "../wire/messages.ts";
import { playerId } from "./identity.ts";
import type { Member } from "./members.ts";
import { cleanName, defaultName, type Place } from "./names.ts";
import { Peer, type RoomSocket } from "./peer.ts";
import { checkCommand, MAX_MESSAGE_BYTES, parseRequest } from "./requests.ts";
import type { Room } from "./room.ts";

type Hello = Extract<ClientMessage, { type: "hello" }>;

export function open(room: Room, socket: RoomSocket, place: Place): void {
  room.peers.set(socket, new Peer(socket, place, room.platform.now()));
}

/** For a socket that stayed open while the room hibernated. */
export function reopen(
  room: Room,
  socket: RoomSocket,
  { player, tab }: Pick<Member, "player" | "tab">,
): void {
  const peer = new Peer(socket, {}, room.platform.now());
  const member = room.members.returning(player, tab);
  if (member?.tab === tab) attach(room, peer, member);
  else peer.close("retry", "The room restarted.");
}

export function closed(room: Room, socket: RoomSocket, code: number): void {
  const peer = room.peers.get(socket);
  if (!peer) return;
  // A tab that is closing hides first, but it is not coming back from another app.
  if (peer.member && code === CLOSE_NORMAL) peer.member.hiddenAt = null;
  room.drop(peer);
  if (peer.member) room.settle();
}

export function receive(room: Room, socket: RoomSocket, data: string | Uint8Array): void {
  const peer = room.peers.get(socket);
  if (!peer) return;
  peer.heardAt = room.platform.now();
  try {
    if (data.length > MAX_MESSAGE_BYTES) {
      throw new WireError(`A message may be at most ${MAX_MESSAGE_BYTES} bytes.`);
    }
    const request = typeof data === "string" ? parseRequest(data) : data;
    if (!peer.member) {
      if (request instanceof Uint8Array || request.type !== "hello")
        throw new WireError("Say hello first.");
      hello(room, peer, request);
    } else if (request instanceof Uint8Array) {
      // With no stream, the input is from someone who was playing when the room was put away.
      const active = peer.stream?.receive(request, room.nowTick) ?? true;
      if (active && !peer.member.watching) room.touch();
    } else {
      grant(room, peer, peer.member, request);
    }
  } catch (error) {
    if (!(error instanceof WireError)) throw error;
    room.dismiss(peer, "bad-message", error.message);
    if (peer.member) room.settle();
  }
}

function hello(
  room: Room,
  peer: Peer,
  { build, key, tab, name = "", watch = false, hidden }: Hello,
): void {
  if (build !== room.platform.build) {
    room.dismiss(peer, "outdated", "The page and the room are of different versions.");
    return;
  }
  room.expire();
  const player = playerId(key);
  const member =
    room.members.returning(player, tab) ??
    room.members.add(player, tab, cleanName(name) || defaultName(peer.place, player));
  member.tab = tab;
  member.watching = watch;
  member.hiddenAt = hidden ? (member.hiddenAt ?? room.platform.now()) : null;
  if (watch) room.seating.release(member);
  else room.touch();
  if (!hidden) room.seating.setAway(member, false);
  attach(room, peer, member);
  peer.socket.remember({ player, tab });
  room.settle();
}

function attach(room: Room, peer: Peer, member: Member): void {
  for (const other of room.peers.values()) {
    if (other.member === member) room.dismiss(other, "replaced", "This tab has connected again.");
  }
  peer.member = member;
  member.droppedAt = null;
  room.peers.set(peer.socket, peer);
}

function grant(room: Room, peer: Peer, member: Member, request: ClientMessage): void {
  const refuse = (message: string): void => peer.tell({ type: "refused", message });
  const { match, members } = room;
  if (request.type !== "resync" && request.type !== "hidden" && !member.watching) room.touch();

  switch (request.type) {
    case "hello":
      throw new WireError("Say hello only once.");
    case "resync":
    case "wake":
      peer.stream = undefined;
      break;
    case "hidden":
      member.hiddenAt = request.hidden ? (member.hiddenAt ?? room.platform.now()) : null;
      peer.stream = undefined;
      if (!request.hidden && !member.watching) room.touch();
      break;
    case "rename": {
      const name = cleanName(request.name);
      if (name) members.rename(member, name);
      else refuse("A name needs at least one visible character.");
      break;
    }
    case "follow":
      peer.following = request.seat;
      return;
    case "command": {
      const layout = match.ruleset.commands.get(request.name);
      const seat = room.seating.seatOf(member);
      if (!layout) refuse(`${match.ruleset.game.name} has no command "${request.name}".`);
      else if (!seat) refuse("Only a player with a seat can do that.");
      else match.command(seat, request.name, checkCommand(layout, request.values));
      return;
    }
    case "start":
      if (member !== members.host) refuse("Only the host can start a match.");
      else if (!match.sim.flow.$startable)
        refuse("A match is under way, or there are too few players.");
      else room.start();
      break;
    case "continue":
      if (member !== members.host) refuse("Only the host can leave the results.");
      else if (match.phase !== "results") refuse("There are no results to leave.");
      else room.flow.wait();
      break;
    case "leave":
      room.dismiss(peer, "left", "You left the room.");
      room.remove(member);
      break;
    default:
      request satisfies never;
  }
  room.settle();
}
