// A game of turns has nothing to draw, so it is shown as what a spectator knows of its fields.

import type { Scene } from "../client/scene/scene.ts";
import type { Column, Layout } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { plain } from "./terminal.ts";

export function fieldLines(scene: Scene, ruleset: Ruleset): string[] {
  const show = ({ type }: Column, value: unknown): string => {
    const seconds = Math.ceil((Number(value) - scene.tick) / scene.tickRate);
    if (type === "tick" && seconds > 0) return `in ${seconds} s`;
    const seat = type === "ref" && scene.seats.find(({ id }) => id === value);
    return seat ? seat.name : JSON.stringify(value);
  };
  const fields = ({ shared }: Layout, holder: object): string[] =>
    shared
      .filter(({ name }) => !name.startsWith("$"))
      .map((column) => [column, Object(holder)[column.name]] as const)
      .filter(([, value]) => value !== false && value !== undefined)
      .map(([column, value]) =>
        value === true ? column.name : `${column.name} ${show(column, value)}`,
      );
  return [
    ...fields(ruleset.globals, scene.globals),
    ...scene.seats.map((seat) => `seat ${seat.id}: ${fields(ruleset.seat, seat).join(", ")}`),
    ...ruleset.entityKinds.flatMap((kind) =>
      scene.entities
        .filter((entity) => entity.kind === kind.name)
        .map((entity) => `${kind.name} ${entity.id}: ${fields(kind, entity).join(", ")}`),
    ),
  ].map((line) => `  ${plain(line)}`);
}
