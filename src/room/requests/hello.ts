// A socket's first message, which makes a new member or brings one back.

import { cleanName, defaultName } from "../../base/names.ts";
import type { Account, Identification } from "../../base/owner.ts";
import { playerId } from "../../base/player-id.ts";
import { readGiven } from "../../sim/define/given.ts";
import type { Hello } from "../../wire/messages.ts";
import { WIRE } from "../../wire/version.ts";
import type { RoomContext } from "../context.ts";
import { MAX_SPECTATORS } from "../limits.ts";
import { capacityOf, isListed, NOT_LISTED, vacancy } from "../people/admission.ts";
import { REMOVED } from "../people/barred.ts";
import type { Member } from "../people/members.ts";
import { type Peer, type Refusal, UPDATING } from "../people/peer.ts";
import { ELSEWHERE } from "../people/peers.ts";

const NO_MORE_WATCHERS = `This room already has ${MAX_SPECTATORS} people watching.`;

/** Returns why not, if the socket is not let in. */
export function hello(
  room: RoomContext,
  peer: Peer,
  request: Hello,
  who: Identification = {},
): Refusal | undefined {
  const { build, key, tab, client = tab, name = "", watch, hidden, idleMs } = request;
  const { members, chat } = room;
  if (room.halted) return room.halted;
  if (build !== room.platform.build && build !== WIRE) {
    // A page that agrees with the Worker would only be given the same again by a reload.
    if (build === peer.origin.build) return UPDATING;
    return { why: "outdated", reason: "The page and the server are of different versions." };
  }
  // A passing fault in the owner's code must not end a match that they are in.
  if ("refuse" in who)
    return { why: who.fault && request.again ? "retry" : "refused", reason: who.refuse };
  const { account } = who;
  const player = playerId(key, account);
  if (!isListed(room.options.players, account)) return NOT_LISTED;
  if (room.barred.has(player)) return REMOVED;

  let member = request.leaving
    ? members.of(player).find((own) => own.client === client)
    : ((account && members.of(player).at(0)) ?? members.returning(player, tab));
  // A tab whose line was down when another took its place must not take that back by itself.
  if (account && request.again && member?.droppedAt === null && member.client !== client)
    return ELSEWHERE;
  if (!member && request.leaving) {
    peer.client = client;
    return undefined;
  }
  if (!member) {
    const refusal = checkProfile(room, account) ?? admit(room, watch ?? false);
    if (refusal) return refusal;
    if (!watch) room.reporter?.noteArrival();
    member = members.add(
      player,
      tab,
      account?.name || cleanName(name) || defaultName(peer.origin, player),
      watch,
    );
  } else if (account?.name && account.name !== member.account?.name) {
    members.rename(member, account.name);
  }
  // On a redial the hello's `watch` is ignored, since any change comes as a numbered request.
  const watching = member.client === request.client ? undefined : watch;
  members.update(member, { tab, client, ...(account && { account }) });
  members.setHidden(member, hidden ?? false);
  if (!hidden) room.seating.setAway(member, false);
  room.peers.attach(peer, member);
  if (chat.lines.length > 0 || request.hasChat) peer.tell({ type: "recap", lines: chat.lines });
  room.recording?.greet(peer);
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

function checkProfile(
  { match, platform }: RoomContext,
  account: Account | undefined,
): Refusal | undefined {
  const { ruleset, sim } = match;
  const { problem } = readGiven(ruleset.profile, account?.profile);
  if (!problem) return undefined;
  platform.log({ event: "bad-profile", game: ruleset.game.id, tick: sim.tick, error: problem });
  return { why: "refused", reason: `Your profile does not fit this game: ${problem}.` };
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
