// A socket's first message, which makes a new member or brings one back.

import { cleanName, defaultName } from "../../base/names.ts";
import { playerId } from "../../base/player-id.ts";
import type { Hello } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import { MAX_SPECTATORS } from "../limits.ts";
import { capacityOf, vacancy } from "../people/admission.ts";
import { REMOVED } from "../people/barred.ts";
import type { Member } from "../people/members.ts";
import { type Peer, type Refusal, UPDATING } from "../people/peer.ts";

const NO_MORE_WATCHERS = `This room already has ${MAX_SPECTATORS} people watching.`;

/** Returns why not, if the socket is not let in. */
export function hello(room: RoomContext, peer: Peer, request: Hello): Refusal | undefined {
  const { build, key, tab, client = tab, name = "", watch, hidden, idleMs } = request;
  const { members, chat } = room;
  if (room.halted) return room.halted;
  if (build !== room.platform.build) {
    // A page that agrees with the Worker would only be given the same again by a reload.
    if (build === peer.origin.build) return UPDATING;
    return { why: "outdated", reason: "The page and the server are of different versions." };
  }
  const player = playerId(key);
  if (room.barred.has(player)) return REMOVED;

  let member = request.leaving
    ? members.of(player).find((own) => own.client === client)
    : members.returning(player, tab);
  if (!member && request.leaving) {
    peer.client = client;
    return undefined;
  }
  if (!member) {
    const refusal = admit(room, watch ?? false);
    if (refusal) return refusal;
    if (!watch) room.reporter?.noteArrival();
    member = members.add(player, tab, cleanName(name) || defaultName(peer.origin, player), watch);
  }
  // On a redial the hello's `watch` is ignored, since any change comes as a numbered request.
  const watching = member.client === request.client ? undefined : watch;
  members.update(member, { tab, client });
  members.setHidden(member, hidden ?? false);
  if (!hidden) room.seating.setAway(member, false);
  room.peers.attach(peer, member);
  if (chat.lines.length > 0 || request.hasChat) peer.tell({ type: "recap", lines: chat.lines });
  peer.following = request.following ?? 0;
  room.peers.showRoster(peer, request.people ?? false);
  peer.remember();
  // A reloaded page does not know that its player had chosen only to watch.
  setWatching(room, member, watching ?? member.watching);
  if (!member.watching) room.noteActivity(idleMs);
  return undefined;
}

/** Returns a reason if it is refused. */
export function setWatching(
  room: RoomContext,
  member: Member,
  watching: boolean,
): string | undefined {
  if (watching && !member.watching && !makeWatchersPlace(room)) return NO_MORE_WATCHERS;
  room.members.update(member, { watching });
  if (watching) room.seating.unseat(member);
  return undefined;
}

function admit(room: RoomContext, watching: boolean): Refusal | undefined {
  const capacity = capacityOf(room.match.ruleset);
  if (!room.rations.arrivals(capacity).take(room.platform.now())) {
    return { why: "retry", reason: "Too many people are joining at once." };
  }
  if (watching && !makeWatchersPlace(room)) return { why: "full", reason: NO_MORE_WATCHERS };
  if (makePlace(room, capacity, () => true)) return undefined;
  return { why: "full", reason: `Every seat is taken, and ${MAX_SPECTATORS} more are watching.` };
}

/** Those who only came to look are counted apart, so that they cannot shut players out. */
function makeWatchersPlace(room: RoomContext): boolean {
  return makePlace(room, MAX_SPECTATORS, (member) => member.watching);
}

function makePlace(room: RoomContext, places: number, counts: (it: Member) => boolean): boolean {
  if (room.members.size < places) return true;
  const counted = room.members.all.filter(counts);
  // A sleeping room does not look for dead sockets until it needs their places.
  if (vacancy(counted, places) === "none") room.callRoll();
  const found = vacancy(counted, places);
  if (typeof found === "object") room.seating.remove(found);
  return found !== "none";
}
