// What only a room's host may ask for.

import { ConfigError } from "../../sim/define/config.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import type { HostMessage } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import { botsProblem } from "../options.ts";
import { REMOVED } from "../people/barred.ts";
import type { Member } from "../people/members.ts";

const DEEDS: Readonly<Record<HostMessage["type"], string>> = {
  start: "start a match",
  continue: "leave the results",
  game: "change the game",
  bots: "set the bots",
  remove: "remove a player",
};

/** Returns a reason if it is refused. */
export function hostRequest(
  room: RoomContext,
  member: Member,
  request: HostMessage,
): string | undefined {
  if (member !== room.members.host) return `Only the host can ${DEEDS[request.type]}.`;
  if (room.options.locked && request.type !== "start" && request.type !== "continue") {
    return `Nobody can ${DEEDS[request.type]} in this room.`;
  }
  const written = request.type === "game" || request.type === "bots";
  if (written && !room.rations.orders.take(room.platform.now())) {
    return "This room has been changed too often. Wait a second.";
  }
  switch (request.type) {
    case "start":
      if (room.clock && room.platform.paused) return room.platform.paused;
      if (!room.match.sim.lifecycle.$startable)
        return "A match is under way, or there are too few players.";
      // By way of the waiting room, where those who missed the last match get their seats.
      room.match.apply({ type: "wait" });
      room.settle();
      room.match.apply({ type: "start" });
      return undefined;
    case "continue":
      if (room.match.phase !== "results") return "There are no results to leave.";
      room.match.apply({ type: "wait" });
      return undefined;
    case "game":
      return changeGame(room, request);
    case "bots": {
      const { bots = room.options.bots, skill = room.options.skill } = request;
      const problem = botsProblem(room.match.ruleset, request.bots);
      if (!problem) room.change({ ...room.options, bots, skill });
      return problem;
    }
    case "remove":
      return remove(room, member, request.player);
  }
}

function changeGame(
  room: RoomContext,
  request: Extract<HostMessage, { type: "game" }>,
): string | undefined {
  const { options } = room;
  const { game } = request;
  const same = game === options.game;
  const settings = request.settings ?? (same ? options.settings : undefined);
  let ruleset: Ruleset;
  try {
    ruleset = room.platform.ruleset(game, request.level, settings);
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
  // A number that suits one level does not suit another, but a wish for no bots at all carries over.
  const bots =
    request.bots ??
    ((same && ruleset.levelId === options.level) || options.bots === 0 ? options.bots : undefined);
  const skill = request.skill ?? options.skill;
  const problem = botsProblem(ruleset, request.bots);
  if (problem) return problem;
  room.change({ ...options, game, level: ruleset.levelId, settings, bots, skill }, ruleset);
  return undefined;
}

function remove(room: RoomContext, host: Member, player: string): string | undefined {
  const { members } = room;
  const tabs = members.of(player).filter((member) => member !== host);
  const own = player === host.player;
  if (tabs.length === 0) return own ? "You cannot remove yourself." : "That player is not here.";
  if (!own && player === members.senior?.player) {
    return "You are only standing in for that player, who may yet come back.";
  }
  // A host who closes their own other tabs must not bar themselves.
  if (!own) room.barred.add(player);
  for (const member of tabs) room.expel(member, REMOVED);
  return undefined;
}
