// Everything that a socket does to a room: arriving, asking for things, and going.

import { WireError } from "../wire/bits.ts";
import { CLOSE_NORMAL, type ClientMessage } from "../wire/messages.ts";
import { obey, REMOVED } from "./host.ts";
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
  if (member?.tab === tab) room.group.attach(peer, member);
  else peer.close("retry", "The room restarted.");
}

export function closed(room: Room, socket: RoomSocket, code: number): void {
  const peer = room.peers.get(socket);
  if (!peer) return;
  // A tab that is closing hides first, but it is not coming back from another app.
  if (peer.member && code === CLOSE_NORMAL) peer.member.hiddenAt = null;
  room.group.drop(peer);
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
    room.group.dismiss(peer, "bad-message", error.message);
    if (peer.member) room.settle();
  }
}

function hello(
  room: Room,
  peer: Peer,
  { build, key, tab, name = "", watch = false, hidden }: Hello,
): void {
  if (build !== room.platform.build) {
    room.group.dismiss(peer, "outdated", "The page and the room are of different versions.");
    return;
  }
  const player = playerId(key);
  if (room.group.bars(player)) {
    room.group.dismiss(peer, "removed", REMOVED);
    return;
  }
  room.expire();
  const known = room.members.returning(player, tab);
  if (!known && !watch) room.reporter?.noteArrival();
  const member =
    known ?? room.members.add(player, tab, cleanName(name) || defaultName(peer.place, player));
  member.tab = tab;
  member.hiddenAt = hidden ? (member.hiddenAt ?? room.platform.now()) : null;
  setWatching(room, member, watch);
  if (!hidden) room.seating.setAway(member, false);
  room.group.attach(peer, member);
  room.group.recap(peer);
  peer.socket.remember({ player, tab });
  room.settle();
}

function setWatching(room: Room, member: Member, watching: boolean): void {
  member.watching = watching;
  if (watching) room.seating.release(member);
  else room.touch();
}

/** Requests that are no sign of play, and so neither wake the room nor keep it awake. */
const PASSIVE: ReadonlySet<ClientMessage["type"]> = new Set([
  "resync",
  "hidden",
  "people",
  "say",
  "follow",
]);

function grant(room: Room, peer: Peer, member: Member, request: ClientMessage): void {
  const refuse = (message: string | undefined): void => {
    if (message) peer.tell({ type: "refused", message });
  };
  const { match, members, group } = room;
  if (!PASSIVE.has(request.type) && !member.watching) room.touch();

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
    case "watch":
      setWatching(room, member, request.watch);
      break;
    case "people":
      if (request.open) group.roster.subscribe(peer);
      else group.roster.unsubscribe(peer);
      break;
    case "say":
      refuse(group.say(member, request.text));
      return;
    case "command": {
      // It crossed with a change of game, whose command of the same name may take other values.
      if (request.game !== undefined && request.game !== match.ruleset.game.id) return;
      // Their seat may be waiting for the next tick.
      if (member.seat === 0) room.refresh();
      const layout = match.ruleset.commands.get(request.name);
      const seat = room.seating.seatOf(member);
      if (!layout) refuse(`${match.ruleset.game.name} has no command "${request.name}".`);
      else if (!seat) refuse("Only a player with a seat can do that.");
      else match.command(seat, request.name, checkCommand(layout, request.values));
      return;
    }
    case "leave":
      room.group.dismiss(peer, "left", "You left the room.");
      room.remove(member);
      break;
    default:
      refuse(obey(room, member, request));
  }
  room.settle();
}
