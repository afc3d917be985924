// An input reaches the room a few ticks before it is due, so that it is never late. Other players
// need not wait those ticks out: they are told at once what it is going to do to its avatar.

import { parentOf } from "../sim/define/ids.ts";
import type { Plain } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { tryControl } from "../sim/state/step.ts";
import { differs } from "../wire/cells.ts";
import type { Journal } from "../wire/journal.ts";
import type { InputQueue } from "./input-queue.ts";

export function foretell(avatar: Row, inputs: InputQueue, journal: Journal): void {
  const { sim, kind } = avatar;
  // Until then some viewer may not hold the avatar.
  if (!kind.knownAt || avatar.steps[kind.knownAt.index] >= sim.tick) return;
  for (const { tick, held, input } of inputs.announce(sim.tick, sim.ruleset.foretellTicks)) {
    const before = keysAfter(avatar, held);
    const after = before && keysAfter(before, input);
    if (after && differs(kind.narrow, after, before)) journal.foretell(avatar, tick, after, before);
  }
}

/** The avatar after that input, if it only sets small fields. What else it does, such as a kick, depends on the moment. */
function keysAfter(avatar: Row, input: Plain): Row | undefined {
  try {
    const after = tryControl(avatar, input);
    const { sim, kind } = after;
    const spawned = [...sim.rows()].some((row) => parentOf(row.id) === after.id);
    const more = spawned || sim.events?.length || differs(kind.wide, after, avatar);
    return more ? undefined : after;
  } catch {
    // It missed something that the trial's world lacks. A real fault is met when the input is due.
    return undefined;
  }
}
