// What any member may ask of a room. What only its host may ask is in host.ts.

import { cleanName } from "../../base/names.ts";
import { type Request, type Signal, TOO_OFTEN } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import type { Member } from "../people/members.ts";
import type { Peer } from "../people/peer.ts";
import { command, moveProblem } from "./command.ts";
import { setWatching } from "./hello.ts";
import { hostRequest } from "./host.ts";

/** Requests that everyone else hears of, and so are rationed more tightly. */
const CHANGES: ReadonlySet<Request["type"]> = new Set([
  "rename",
  "watch",
  "start",
  "continue",
  "game",
  "bots",
]);

export function memberSignal(room: RoomContext, peer: Peer, member: Member, signal: Signal): void {
  const { members, peers } = room;
  switch (signal.type) {
    case "resync":
      peers.resync(peer);
      break;
    case "wake":
      peers.resync(peer);
      if (!member.watching) room.noteActivity();
      break;
    case "hidden":
      members.setHidden(member, signal.hidden);
      peers.resync(peer);
      if (!signal.hidden && !member.watching) room.noteActivity();
      break;
    case "follow":
      peer.following = signal.seat;
      break;
    case "people":
      peers.showRoster(peer, signal.open);
  }
  peer.remember();
}

/** Returns a reason if it is refused. */
export function memberRequest(
  room: RoomContext,
  peer: Peer,
  request: Request,
  madeAt: number,
): string | undefined {
  const { members, peers } = room;
  const { member } = peer;
  if (!member) return request.type === "leave" ? undefined : "You are no longer in the room.";
  if (request.type !== "leave" && !room.rations.requests.take(member, madeAt)) return TOO_OFTEN;
  // Talk is no sign of play, unless the game listens to it.
  const plays = request.type !== "say" || room.match.ruleset.game.chat;
  if (plays && !member.watching) room.noteActivity();
  if (CHANGES.has(request.type) && !room.rations.changes.take(member, madeAt)) {
    return "You are changing things too fast. Wait a second.";
  }

  switch (request.type) {
    case "rename": {
      if (member.account?.name) return "Your name comes from your account.";
      const name = cleanName(request.name);
      if (!name) return "A name needs at least one visible character.";
      members.rename(member, name);
      return undefined;
    }
    case "watch": {
      const refusal = setWatching(room, member, request.watch);
      if (!member.watching) room.noteActivity();
      return refusal;
    }
    case "say":
      return say(room, member, request.text, madeAt);
    case "command":
      return command(room, member, request);
    case "clip":
      return clip(room, peer, member);
    case "leave":
      peers.release(peer);
      room.seating.remove(member);
      return undefined;
    default:
      return hostRequest(room, member, request);
  }
}

function clip(room: RoomContext, peer: Peer, member: Member): string | undefined {
  const { recording, rations, platform } = room;
  if (!recording) return "This server keeps no replays.";
  if (recording.clipProblem) return recording.clipProblem;
  if (!rations.ownClips.take(member, platform.now()) || !rations.clips.take(platform.now())) {
    return "Too many clips have been saved here just now. Wait half a minute.";
  }
  void recording.clip(peer);
  return undefined;
}

function say(room: RoomContext, member: Member, typed: string, madeAt: number): string | undefined {
  const { match, chat, platform } = room;
  const line = chat.draft(member, typed, madeAt);
  if (typeof line === "string") return line;
  if (match.ruleset.game.chat) {
    const problem = moveProblem(room, "lines");
    if (problem) return problem;
    try {
      const { refused, hidden } = match.apply({ type: "chat", seat: member.seat, text: line.text });
      if (refused || hidden) return refused;
    } catch (error) {
      room.faults.noteCommand(error, match, platform.now());
      return "The game failed while reading that.";
    }
  }
  chat.add(line);
  room.peers.tellAll({ type: "chat", line });
  return undefined;
}
