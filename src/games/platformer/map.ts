// Reads a level from text, one character to a tile. docs/games/platformer.md has the legend.

import { ConfigError, type Point } from "../../sim/index.ts";

export const TILE_PX = 32;
export const MAX_CHECKPOINTS = 31;
const MAX_COLUMNS = 1000;
const MAX_LINES = 200;
const MAX_MOVERS = 32;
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
const LEGEND = " .#/\\=*^~SCFMO-|";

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

interface Cell {
  readonly column: number;
  readonly line: number;
}

/** A map's characters, without what an editor may have added around them. */
class Sheet {
  readonly lines: readonly string[];
  readonly #skipped: number;

  constructor(text: string) {
    const all = text
      .replace(/^\uFEFF/, "")
      .split(/\r\n?|\n/)
      .map((line) => line.trimEnd());
    while (all.at(-1) === "") all.pop();
    this.#skipped = Math.max(0, all.findIndex(Boolean));
    // A no-break space, as pasted from a web page, looks like air and is as wide.
    this.lines = all.slice(this.#skipped).map((line) => line.replaceAll("\u00A0", " "));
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

  refuse({ column, line }: Cell, problem: string): never {
    throw new ConfigError(
      `map, line ${this.#skipped + line + 1}, column ${column + 1}: ${problem}`,
    );
  }
}

/** Each new room has its config checked and its levels made, and a big map is slow to read. */
const courses = new Map<string, Course>();

/** Throws a ConfigError with the line and column of anything wrong. */
export function parseMap(text: string): Course {
  const course = courses.get(text) ?? readCourse(text);
  courses.set(text, course);
  return course;
}

function readCourse(text: string): Course {
  const sheet = new Sheet(text);
  const grid = readGrid(sheet);
  const gate = (cell: Cell): Gate => readGate(sheet, grid, cell);
  const start = gate(findOne(sheet, "S", "start"));
  const flag = gate(findOne(sheet, "F", "flag"));
  const checkpoints = atMost(sheet, sheet.find("C"), MAX_CHECKPOINTS, "checkpoints").map(gate);
  return { ...grid, posts: [start, ...checkpoints], flag, ...readShuttles(sheet) };
}

function readGrid(sheet: Sheet): Grid {
  const { lines } = sheet;
  if (lines.length > MAX_LINES) {
    sheet.refuse({ column: 0, line: MAX_LINES }, `a map has at most ${MAX_LINES} lines`);
  }
  const columns = Math.max(0, ...lines.map((line) => line.length));
  if (columns > MAX_COLUMNS) {
    const line = lines.findIndex(({ length }) => length > MAX_COLUMNS);
    sheet.refuse({ column: MAX_COLUMNS, line }, `a map has at most ${MAX_COLUMNS} columns`);
  }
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
  if (!LEGEND.includes(symbol)) {
    const [whole] = sheet.lines[line].slice(column);
    const known = [...LEGEND.trim()].join(" ");
    sheet.refuse(
      { column, line },
      `${JSON.stringify(whole)} is not a tile; use a space or ${known}`,
    );
  }
  if (symbol !== "/" && symbol !== "\\") return TILES[symbol] ?? AIR;
  // A run of slope tiles shares one tile's height, so a longer run is shallower.
  const before = sheet.run(symbol, column - 1, line, -1);
  const length = before + sheet.run(symbol, column, line, 1);
  const depth = (along: number): number =>
    (TILE_PX * (symbol === "/" ? length - along : along)) / length;
  return { type: "slope", solid: true, left: depth(before), right: depth(before + 1) };
}

function findOne(sheet: Sheet, symbol: string, what: string): Cell {
  const [first, second] = sheet.find(symbol);
  if (second) sheet.refuse(second, `there is already a ${what} (${symbol})`);
  const line = Math.max(0, sheet.lines.length - 1);
  const end = { line, column: sheet.lines[line]?.length ?? 0 };
  return first ?? sheet.refuse(end, `the map ends without a ${what} (${symbol})`);
}

function atMost(sheet: Sheet, cells: Cell[], most: number, what: string): Cell[] {
  if (cells.length > most) sheet.refuse(cells[most], `a map has at most ${most} ${what}`);
  return cells;
}

function readGate(sheet: Sheet, grid: Grid, cell: Cell): Gate {
  const { column, line } = cell;
  if (!"#=".includes(sheet.at(column, line + 1))) {
    sheet.refuse(cell, `${sheet.at(column, line)} must stand on # or =`);
  }
  const row = HEADROOM + line;
  let top = row;
  while (!tileAt(grid, column, top - 1).solid) top--;
  return { x: (column + 0.5) * TILE_PX, y: (row + 1) * TILE_PX, top: top * TILE_PX };
}

function readShuttles(sheet: Sheet): Pick<Course, "platforms" | "saws"> {
  const used = new Set<string>();
  const read = (cell: Cell, width: number): Shuttle => {
    const { column, line } = cell;
    const left = sheet.run("-", column - 1, line, -1);
    const right = sheet.run("-", column + width, line, 1);
    const up = sheet.run("|", column, line - 1, 0, -1);
    const down = sheet.run("|", column, line + 1, 0, 1);
    const tracks = [left, right, up, down].filter(Boolean).length;
    if (tracks > 1) sheet.refuse(cell, `${sheet.at(column, line)} has more than one track`);
    if (tracks === 0 && sheet.at(column, line) === "M") {
      sheet.refuse(cell, "M needs a track: - beside it, or | above or below its first tile");
    }
    for (let i = -left; i < width + right; i++) used.add(`${column + i} ${line}`);
    for (let i = -up; i <= down; i++) used.add(`${column} ${line + i}`);
    return {
      x: column * TILE_PX,
      y: (HEADROOM + line) * TILE_PX,
      width: width * TILE_PX,
      dx: (right - left) * TILE_PX,
      dy: (down - up) * TILE_PX,
    };
  };
  const platforms = atMost(sheet, sheet.runs("M"), MAX_MOVERS, "moving platforms").map((cell) =>
    read(cell, sheet.run("M", cell.column, cell.line, 1)),
  );
  const saws = atMost(sheet, sheet.find("O"), MAX_MOVERS, "saws").map((cell) => read(cell, 1));
  for (const cell of [...sheet.find("-"), ...sheet.find("|")]) {
    if (!used.has(`${cell.column} ${cell.line}`)) sheet.refuse(cell, "this track has no M or O");
  }
  return { platforms, saws };
}
