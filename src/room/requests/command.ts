// A game's own commands, whose values must be ones that their fields can hold.

import { type Column, get, type Layout, type Plain, put } from "../../sim/define/layout.ts";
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
  const problem = recordProblem(layout, values, "");
  return problem && `In the command "${layout.name}", ${problem}.`;
}

/** `path` leads up to the record's own names. */
function recordProblem(layout: Layout, values: Plain, path: string): string | undefined {
  const problems = Object.entries(values).map(([name, value]) => {
    const column = layout.column(name);
    if (!column) return `there is no field "${path}${name}"`;
    return valueProblem(layout, column, value, path + name);
  });
  return problems.find(Boolean);
}

function valueProblem(
  layout: Layout,
  column: Column,
  value: unknown,
  path: string,
): string | undefined {
  const { items, max } = column;
  if (!items) return fits(layout, column, value) ? undefined : `${path} must be ${allowed(column)}`;
  if (!Array.isArray(value) || value.length > max)
    return `${path} must be a list of at most ${max}`;
  const problems = value.map((item, index) => {
    const at = `${path}[${index}]`;
    if (items.plain) return valueProblem(items, items.plain, item, at);
    if (typeof item !== "object" || !item) return `${at} must be a record`;
    return recordProblem(items, item, `${at}.`);
  });
  return problems.find(Boolean);
}

function fits(layout: Layout, column: Column, value: unknown): boolean {
  if (typeof value !== typeof column.initial) return false;
  if (column.type === "angle") return true;
  const cells = layout.blank();
  put(cells, column, value);
  const kept = get(cells, column);
  return column.smooth ? Math.abs(Number(kept) - Number(value)) <= column.step : kept === value;
}

function allowed({ type, min, max, step, options }: Column): string {
  // Steps such as 0.1 are not exact in binary.
  const [low, high] = [min, max].map((steps) => Number((steps * step).toPrecision(12)));
  switch (type) {
    case "flag":
      return "true or false";
    case "choice":
      return `one of ${options.join(", ")}`;
    case "text":
      return `text of at most ${max} characters`;
    case "angle":
      return "a number of radians";
    case "fixed":
      return `a number from ${low} to ${high}`;
    default:
      return `a whole number from ${low} to ${high}`;
  }
}
