// Reads a level from text, one character to a tile. docs/games/platformer.md has the legend.

import type { Point } from "../../sim/index.ts";

export const TILE_PX = 32;
export const MAX_CHECKPOINTS = 31;
/** Open rows above the first line, so that a jump from the highest tile meets no ceiling. */
const HEADROOM = 8;

export interface Tile {
  readonly type: "air" | "solid" | "slope" | "spring" | "ledge" | "spikes" | "lava";
  /** Whether it blocks from every side. */
  readonly solid: boolean;
  /** How far below the tile's top its surface lies, at each side. */
  readonly left: number;
  readonly right: number;
}

const flat = (type: Tile["type"], solid = false): Tile => ({ type, solid, left: 0, right: 0 });
const AIR = flat("air");
const SOLID = flat("solid", true);
const TILES: Readonly<Record<string, Tile | undefined>> = {
  "#": SOLID,
  "*": flat("spring", true),
  "=": flat("ledge"),
  "^": flat("spikes"),
  "~": flat("lava"),
};

/** A post that stands at x and y. It is passed at any height up to `top`. */
export interface Gate extends Point {
  readonly top: number;
}

/** Goes back and forth between its top left corner at x and y, and that plus dx and dy. */
export interface Shuttle extends Point {
  readonly width: number;
  readonly dx: number;
  readonly dy: number;
}

export interface Grid {
  readonly columns: number;
  readonly rows: number;
  readonly tiles: readonly Tile[];
}

export interface Course extends Grid {
  /** The start, and then the checkpoints. */
  readonly posts: readonly Gate[];
  readonly flag: Gate;
  readonly platforms: readonly Shuttle[];
  readonly saws: readonly Shuttle[];
}

/** The map is walled in at the sides and the top, and open below. */
export function tileAt({ columns, rows, tiles }: Grid, column: number, row: number): Tile {
  if (column < 0 || column >= columns || row < 0) return SOLID;
  return row < rows ? tiles[row * columns + column] : AIR;
}

export function cellOf(px: number): number {
  return Math.floor(px / TILE_PX);
}

export interface Cell {
  readonly column: number;
  readonly line: number;
}

/** A map's characters, without what an editor may have added around them. */
export class Sheet {
  readonly lines: readonly string[];
  /** How many blank lines came before them. */
  readonly skipped: number;

  constructor(text: string) {
    const all = text
      .replace(/^\uFEFF/, "")
      .split(/\r\n?|\n/)
      .map((line) => line.trimEnd());
    while (all.at(-1) === "") all.pop();
    this.skipped = Math.max(0, all.findIndex(Boolean));
    // A no-break space, as pasted from a web page, looks like air and is as wide.
    this.lines = all.slice(this.skipped).map((line) => line.replaceAll("\u00A0", " "));
  }

  at(column: number, line: number): string {
    return this.lines[line]?.[column] ?? " ";
  }

  /** How many of `symbol` follow one another from that cell on. */
  run(symbol: string, column: number, line: number, across: number, down = 0): number {
    let count = 0;
    while (this.at(column + count * across, line + count * down) === symbol) count++;
    return count;
  }

  /** Where each run of `symbol` along a line begins. */
  runs(symbol: string): Cell[] {
    return this.find(symbol).filter(({ column, line }) => this.at(column - 1, line) !== symbol);
  }

  find(symbol: string): Cell[] {
    const cells: Cell[] = [];
    for (const [line, text] of this.lines.entries()) {
      for (let at = text.indexOf(symbol); at >= 0; at = text.indexOf(symbol, at + 1)) {
        cells.push({ column: at, line });
      }
    }
    return cells;
  }
}

/** Each new room has its levels made, and a big map is slow to read. */
const courses = new Map<string, Course>();

/** For a map that has passed `checkMap`. */
export function parseMap(text: string): Course {
  const course = courses.get(text) ?? readCourse(text);
  courses.set(text, course);
  return course;
}

function readCourse(text: string): Course {
  const sheet = new Sheet(text);
  const grid = readGrid(sheet);
  const gates = (symbol: string): Gate[] => sheet.find(symbol).map((cell) => readGate(grid, cell));
  const [flag] = gates("F");
  return { ...grid, posts: [...gates("S"), ...gates("C")], flag, ...readShuttles(sheet) };
}

function readGrid(sheet: Sheet): Grid {
  const { lines } = sheet;
  const columns = Math.max(0, ...lines.map((line) => line.length));
  const rows = HEADROOM + lines.length;
  const tiles = new Array<Tile>(columns * rows).fill(AIR);
  for (const [line, text] of lines.entries()) {
    for (let column = 0; column < text.length; column++) {
      tiles[(HEADROOM + line) * columns + column] = readTile(sheet, column, line);
    }
  }
  return { columns, rows, tiles };
}

function readTile(sheet: Sheet, column: number, line: number): Tile {
  const symbol = sheet.at(column, line);
  if (symbol !== "/" && symbol !== "\\") return TILES[symbol] ?? AIR;
  // A run of slope tiles shares one tile's height, so a longer run is shallower.
  const before = sheet.run(symbol, column - 1, line, -1);
  const length = before + sheet.run(symbol, column, line, 1);
  const depth = (along: number): number =>
    (TILE_PX * (symbol === "/" ? length - along : along)) / length;
  return { type: "slope", solid: true, left: depth(before), right: depth(before + 1) };
}

function readGate(grid: Grid, { column, line }: Cell): Gate {
  const row = HEADROOM + line;
  let top = row;
  while (!tileAt(grid, column, top - 1).solid) top--;
  return { x: (column + 0.5) * TILE_PX, y: (row + 1) * TILE_PX, top: top * TILE_PX };
}

/** How many tiles of track lie to each side of a platform or a saw that is `width` tiles wide. */
export function tracksOf(
  sheet: Sheet,
  { column, line }: Cell,
  width: number,
): Record<"left" | "right" | "up" | "down", number> {
  return {
    left: sheet.run("-", column - 1, line, -1),
    right: sheet.run("-", column + width, line, 1),
    up: sheet.run("|", column, line - 1, 0, -1),
    down: sheet.run("|", column, line + 1, 0, 1),
  };
}

function readShuttles(sheet: Sheet): Pick<Course, "platforms" | "saws"> {
  const read = (cell: Cell, width: number): Shuttle => {
    const { left, right, up, down } = tracksOf(sheet, cell, width);
    return {
      x: cell.column * TILE_PX,
      y: (HEADROOM + cell.line) * TILE_PX,
      width: width * TILE_PX,
      dx: (right - left) * TILE_PX,
      dy: (down - up) * TILE_PX,
    };
  };
  return {
    platforms: sheet.runs("M").map((cell) => read(cell, sheet.run("M", cell.column, cell.line, 1))),
    saws: sheet.find("O").map((cell) => read(cell, 1)),
  };
}
