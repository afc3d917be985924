// What a member may ask of a room. What only its host may ask is in host.ts.

import { cleanName } from "../../base/names.ts";
import type { Plain } from "../../sim/define/layout.ts";
import type { Row } from "../../sim/state/row.ts";
import { WireError } from "../../wire/bits.ts";
import type { ClientMessage } from "../../wire/messages.ts";
import { NO_MORE_WATCHERS } from "../people/admission.ts";
import type { Member } from "../people/members.ts";
import type { Peer } from "../people/peer.ts";
import type { Room } from "../room.ts";
import { obey } from "./host.ts";
import { checkCommand } from "./parse.ts";

/** Returns a reason if it is refused. */
export function setWatching(room: Room, member: Member, watching: boolean): string | undefined {
  if (watching && !member.watching && !room.admission.admitWatcher()) return NO_MORE_WATCHERS;
  member.watching = watching;
  if (watching) room.seating.release(member);
  return undefined;
}

/** Requests that everyone else hears of, or that are written down. */
const RATIONED: ReadonlySet<ClientMessage["type"]> = new Set([
  "rename",
  "watch",
  "start",
  "continue",
  "game",
  "bots",
]);

/** Requests that are no sign of play, and so neither wake the room nor keep it awake. */
const PASSIVE: ReadonlySet<ClientMessage["type"]> = new Set([
  "resync",
  "hidden",
  "people",
  "say",
  "follow",
]);

export function grant(room: Room, peer: Peer, member: Member, request: ClientMessage): void {
  const refuse = (message: string | undefined): void => {
    if (message) peer.tell({ type: "refused", message });
  };
  const { match, members, group } = room;
  if (!PASSIVE.has(request.type) && !member.watching) room.touch();
  if (RATIONED.has(request.type) && !group.changes.take(member, peer.heardAt)) {
    refuse("You are changing things too fast. Wait a second.");
    return;
  }

  switch (request.type) {
    case "hello":
      throw new WireError("Say hello only once.");
    case "resync":
    case "wake":
      peer.stream = undefined;
      room.settle();
      return;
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
      refuse(setWatching(room, member, request.watch));
      if (!member.watching) room.touch();
      break;
    case "people":
      if (request.open) group.roster.subscribe(peer);
      else group.roster.unsubscribe(peer);
      room.settle();
      return;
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
      else refuse(command(room, seat, request.name, checkCommand(layout, request.values)));
      return;
    }
    case "leave":
      room.group.dismiss(peer, "left", "You left the room.");
      room.remove(member);
      break;
    default:
      refuse(obey(room, member, request));
  }
  room.saver.owe();
  room.settle();
}

/** Returns a reason if the game's hook throws. */
function command(room: Room, seat: Row, name: string, values: Plain): string | undefined {
  try {
    room.match.command(seat, name, values);
    return undefined;
  } catch (error) {
    room.faults.noteRefused(error);
    return `The command "${name}" failed.`;
  }
}
