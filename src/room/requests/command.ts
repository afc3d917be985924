// A game's own commands, whose values must be ones that their fields can hold.

import { recordProblem } from "../../sim/define/given.ts";
import type { Layout, Plain } from "../../sim/define/layout.ts";
import type { Request } from "../../wire/messages.ts";
import type { RoomContext } from "../context.ts";
import type { Member } from "../people/members.ts";

/** Returns a reason if it is refused. */
export function command(
  room: RoomContext,
  member: Member,
  { game, name, values }: Extract<Request, { type: "command" }>,
): string | undefined {
  const { match } = room;
  // The new game may have a command of the same name that takes other values.
  if (game !== undefined && game !== match.ruleset.game.id) {
    return `The game changed before the command "${name}" arrived.`;
  }
  // Their seat may be waiting for the next tick.
  if (member.seat === 0) room.settle();
  const layout = match.ruleset.commands.get(name);
  if (!layout) return `${match.ruleset.game.name} has no command "${name}".`;
  if (!match.sim.seat(member.seat)) return "Only a player with a seat can do that.";
  const problem = valuesProblem(layout, values) ?? moveProblem(room, "moves");
  if (problem) return problem;
  try {
    const rounded = layout.unpack(layout.pack(values));
    return match.apply({ type: "command", seat: member.seat, name, values: rounded }).refused;
  } catch (error) {
    room.faults.noteCommand(error, match, room.platform.now());
    return `The command "${name}" failed.`;
  }
}

/** Why a game of turns cannot take one more move now, if so. */
export function moveProblem(
  { clock, platform, rations }: RoomContext,
  sort: "moves" | "lines",
): string | undefined {
  if (!clock) return undefined;
  if (platform.paused) return platform.paused;
  return rations[sort].take(platform.now())
    ? undefined
    : `This room is being sent ${sort} too fast. Wait a second.`;
}

function valuesProblem(layout: Layout, values: Plain): string | undefined {
  const problem = recordProblem(layout, values);
  return problem && `In the command "${layout.name}", ${problem}.`;
}
