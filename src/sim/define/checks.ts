// What a game may not declare. Its room has found any of this before a page could, so pages are built
// with blank/checks.ts in place of this file.

import type { Game, RoomSettings } from "./game.ts";
import type { Kind } from "./kind.ts";
import type { Layout } from "./layout.ts";

/** What every entity has besides its fields, as an object so that `in` finds `toString` too. */
const RESERVED = { id: 0, kind: 0, exists: 0, owner: 0, avatar: 0, toJSON: 0 };

/** As much of a ruleset as is checked. */
interface Rules extends Readonly<Record<"globals" | "input" | "profile" | "data", Layout>> {
  readonly game: Game;
  readonly room: RoomSettings;
  readonly turns: boolean;
  readonly kinds: readonly Kind[];
  readonly commands: ReadonlyMap<string, Layout>;
  event(name: string): unknown;
}

export function checkNames(what: string, names: readonly string[], engine: object): void {
  const taken = names.find((name) => name in engine);
  if (taken) throw new Error(`${what} cannot have a field named "${taken}": the engine uses it.`);
}

export function checkRules(ruleset: Rules): void {
  const { game, room, input } = ruleset;
  for (const { name, columns, rules } of ruleset.kinds) {
    const fields = columns.map((column) => column.name);
    checkNames(name, fields, RESERVED);
    if (rules.foreseen && (rules.visible || room.interest)) {
      throw new Error(`${name} cannot be foreseen: \`visible\` or an area of interest hides it.`);
    }
    if (ruleset.turns && (rules.move || rules.touch)) {
      throw new Error(
        `${name} cannot move or touch: a game with no avatar and no tickRate has no tick.`,
      );
    }
  }
  // Throws if one is misspelt.
  for (const name of [...(game.outcomes ?? []), ...(room.marks ?? [])]) ruleset.event(name);
  for (const name of Object.keys(game.timers ?? {})) {
    if (ruleset.globals.column(name)?.type === "tick") continue;
    throw new Error(`The timer "${name}" needs a tick() field of that name in the globals.`);
  }
  for (const layout of [input, ruleset.profile, ruleset.data, ...ruleset.commands.values()]) {
    const misfit = layout.columns.find((it) => it.width || (it.items && layout === input));
    if (misfit) throw new Error(`${layout.name}.${misfit.name} cannot be a ${misfit.type}.`);
  }
}
