// Any game as a grid of characters, from nothing but where its entities are.

import type { Scene } from "../client/scene/scene.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { clamp, type Point } from "../sim/maths/exact.ts";
import { plain } from "./terminal.ts";

const MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SCOREBOARD_COLUMNS = 34;
/** A character is about twice as tall as it is wide. */
const CELL_ASPECT = 2;
/** A level that is longer than this many times its height is shown a part at a time. */
const MAX_ASPECT = 3;

interface View extends Point {
  readonly width: number;
  readonly height: number;
}

/** What the avatars' own range covers or, if that is too much, the part around `focus`. */
function viewOf({ avatar, interest }: Ruleset, focus: Point | undefined): View {
  const [x, y] = [avatar.x, avatar.y].map((column) => ({
    min: (column?.min ?? 0) * (column?.step ?? 1),
    span: ((column?.max ?? 1) - (column?.min ?? 0)) * (column?.step ?? 1) || 1,
  }));
  const height = Math.min(y.span, 2 * (interest?.halfHeight ?? Infinity));
  const width = Math.min(x.span, 2 * (interest?.halfWidth ?? Infinity), height * MAX_ASPECT);
  const start = ({ min, span }: typeof x, seen: number, centre = min + span / 2): number =>
    clamp(centre - seen / 2, min, min + span - seen);
  return { x: start(x, width, focus?.x), y: start(y, height, focus?.y), width, height };
}

/** Avatars are capital letters, as on the scoreboard; anything else is its kind's initial. */
export function picture(scene: Scene, ruleset: Ruleset, columns: number, lines: number): string[] {
  const view = viewOf(ruleset, scene.focus as Point | undefined);
  const unit = Math.max(
    view.width / Math.max(10, columns - SCOREBOARD_COLUMNS),
    view.height / Math.max(4, lines - 2) / CELL_ASPECT,
  );
  const [across, down] = [
    Math.ceil(view.width / unit),
    Math.ceil(view.height / unit / CELL_ASPECT),
  ];
  const grid = Array.from({ length: down }, () => Array<string>(across).fill(" "));
  const marks = new Map(scene.seats.map(({ id }, i) => [id, MARKS[i % MARKS.length]]));

  const isAvatar = ({ kind }: { kind: string }): number => Number(kind === ruleset.avatar.name);
  for (const entity of [...scene.entities].sort((a, b) => isAvatar(a) - isAvatar(b))) {
    const { x, y } = entity as unknown as Point;
    const [u, v] = [(x - view.x) / view.width, (y - view.y) / view.height];
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1)) continue;
    const mark = isAvatar(entity)
      ? (marks.get(entity.owner?.id ?? 0) ?? "?")
      : entity.kind[0].toLowerCase();
    grid[Math.min(down - 1, Math.floor(v * down))][Math.min(across - 1, Math.floor(u * across))] =
      mark;
  }

  const scores = [...scene.seats]
    .sort((a, b) => b.score - a.score)
    .map(
      ({ id, score, name, bot }) =>
        `  ${marks.get(id)} ${`${score}`.padStart(4)} ${plain(name)}${bot ? " (bot)" : ""}`,
    );
  const edge = "─".repeat(across);
  return [
    `┌${edge}┐`,
    ...grid.map((cells, i) => `│${cells.join("")}│${scores[i] ?? ""}`),
    `└${edge}┘`,
  ];
}
