// What any member may ask of a room. What only its host may ask is in host.ts.

import { cleanName } from "../../base/names.ts";
import type { Request } from "../../wire/messages.ts";
import type { Member } from "../people/members.ts";
import type { Peer } from "../people/peer.ts";
import type { RoomContext } from "./context.ts";
import { setWatching } from "./hello.ts";
import { hostRequest } from "./host.ts";
import { checkCommand } from "./parse.ts";

/** Requests that everyone else hears of, or that are written down, and so are rationed. */
const CHANGES: ReadonlySet<Request["type"]> = new Set([
  "rename",
  "watch",
  "start",
  "continue",
  "game",
  "bots",
]);

/** Requests that are no sign of play, and so neither wake the room nor keep it awake. */
const PASSIVE: ReadonlySet<Request["type"]> = new Set([
  "resync",
  "hidden",
  "people",
  "say",
  "follow",
]);

/** Returns a reason if it is refused. */
export function memberRequest(
  room: RoomContext,
  peer: Peer,
  member: Member,
  request: Request,
): string | undefined {
  const { members, peers } = room;
  if (!PASSIVE.has(request.type) && !member.watching) room.noteActivity();
  if (CHANGES.has(request.type) && !room.rations.changes.take(member, peer.heardAt)) {
    return "You are changing things too fast. Wait a second.";
  }

  switch (request.type) {
    case "resync":
    case "wake":
      peers.resync(peer);
      return undefined;
    case "hidden":
      members.setHidden(member, request.hidden);
      peers.resync(peer);
      if (!request.hidden && !member.watching) room.noteActivity();
      return undefined;
    case "rename": {
      const name = cleanName(request.name);
      if (!name) return "A name needs at least one visible character.";
      members.rename(member, name);
      return undefined;
    }
    case "follow":
      peer.following = request.seat;
      return undefined;
    case "watch": {
      const refusal = setWatching(room, member, request.watch);
      if (!member.watching) room.noteActivity();
      return refusal;
    }
    case "people":
      peers.showRoster(peer, request.open);
      return undefined;
    case "say": {
      const line = room.chat.add(member, request.text, peer.heardAt);
      if (typeof line === "string") return line;
      peers.tellAll({ type: "chat", line });
      return undefined;
    }
    case "command":
      return command(room, member, request);
    case "leave":
      peers.dismiss(peer, { why: "left", reason: "You left the room." });
      room.seating.remove(member);
      return undefined;
    default:
      return hostRequest(room, member, request);
  }
}

function command(
  room: RoomContext,
  member: Member,
  { game, name, values }: Extract<Request, { type: "command" }>,
): string | undefined {
  const { match } = room;
  // It crossed with a change of game, whose command of the same name may take other values.
  if (game !== undefined && game !== match.ruleset.game.id) return undefined;
  // Their seat may be waiting for the next tick.
  if (member.seat === 0) room.settle();
  const layout = match.ruleset.commands.get(name);
  if (!layout) return `${match.ruleset.game.name} has no command "${name}".`;
  if (!match.sim.seat(member.seat)) return "Only a player with a seat can do that.";
  const checked = checkCommand(layout, values);
  try {
    match.apply({ type: "command", seat: member.seat, name, values: checked });
    return undefined;
  } catch (error) {
    room.faults.noteCommand(error, match, room.platform.now());
    return `The command "${name}" failed.`;
  }
}
