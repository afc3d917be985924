// What may be wrong with a map. It is apart from the reading of one, which a page has to load.

import { ConfigError } from "../../sim/index.ts";
import { type Cell, MAX_CHECKPOINTS, Sheet, tracksOf } from "./map.ts";

const MAX_COLUMNS = 1000;
const MAX_LINES = 200;
const MAX_MOVERS = 32;
const LEGEND = " .#/\\=*^~SCFMO-|";

/** Each new room has its config checked, and a big map is slow to go through. */
const passed = new Set<string>();

/** Throws a ConfigError with the line and column of anything wrong. */
export function checkMap(text: string): void {
  if (passed.has(text)) return;
  const sheet = new Sheet(text);
  checkTiles(sheet);
  checkGate(sheet, findOne(sheet, "S", "start"));
  checkGate(sheet, findOne(sheet, "F", "flag"));
  for (const cell of atMost(sheet, sheet.find("C"), MAX_CHECKPOINTS, "checkpoints")) {
    checkGate(sheet, cell);
  }
  checkShuttles(sheet);
  passed.add(text);
}

function refuse({ skipped }: Sheet, { column, line }: Cell, problem: string): never {
  throw new ConfigError(`map, line ${skipped + line + 1}, column ${column + 1}: ${problem}`);
}

function checkTiles(sheet: Sheet): void {
  const { lines } = sheet;
  if (lines.length > MAX_LINES) {
    refuse(sheet, { column: 0, line: MAX_LINES }, `a map has at most ${MAX_LINES} lines`);
  }
  const long = lines.findIndex(({ length }) => length > MAX_COLUMNS);
  if (long >= 0) {
    refuse(sheet, { column: MAX_COLUMNS, line: long }, `a map has at most ${MAX_COLUMNS} columns`);
  }
  for (const [line, text] of lines.entries()) {
    const stranger = [...text].find((symbol) => !LEGEND.includes(symbol));
    if (stranger === undefined) continue;
    const known = [...LEGEND.trim()].join(" ");
    const problem = `${JSON.stringify(stranger)} is not a tile; use a space or ${known}`;
    refuse(sheet, { column: text.indexOf(stranger), line }, problem);
  }
}

function findOne(sheet: Sheet, symbol: string, what: string): Cell {
  const [first, second] = sheet.find(symbol);
  if (second) refuse(sheet, second, `there is already a ${what} (${symbol})`);
  const line = Math.max(0, sheet.lines.length - 1);
  const end = { line, column: sheet.lines[line]?.length ?? 0 };
  return first ?? refuse(sheet, end, `the map ends without a ${what} (${symbol})`);
}

function atMost(sheet: Sheet, cells: Cell[], most: number, what: string): Cell[] {
  if (cells.length > most) refuse(sheet, cells[most], `a map has at most ${most} ${what}`);
  return cells;
}

function checkGate(sheet: Sheet, cell: Cell): void {
  const { column, line } = cell;
  if (!"#=".includes(sheet.at(column, line + 1))) {
    refuse(sheet, cell, `${sheet.at(column, line)} must stand on # or =`);
  }
}

function checkShuttles(sheet: Sheet): void {
  const used = new Set<string>();
  const check = (cell: Cell, width: number): void => {
    const { column, line } = cell;
    const { left, right, up, down } = tracksOf(sheet, cell, width);
    const tracks = [left, right, up, down].filter(Boolean).length;
    if (tracks > 1) refuse(sheet, cell, `${sheet.at(column, line)} has more than one track`);
    if (tracks === 0 && sheet.at(column, line) === "M") {
      refuse(sheet, cell, "M needs a track: - beside it, or | above or below its first tile");
    }
    for (let i = -left; i < width + right; i++) used.add(`${column + i} ${line}`);
    for (let i = -up; i <= down; i++) used.add(`${column} ${line + i}`);
  };
  for (const cell of atMost(sheet, sheet.runs("M"), MAX_MOVERS, "moving platforms")) {
    check(cell, sheet.run("M", cell.column, cell.line, 1));
  }
  for (const cell of atMost(sheet, sheet.find("O"), MAX_MOVERS, "saws")) check(cell, 1);
  for (const cell of [...sheet.find("-"), ...sheet.find("|")]) {
    if (!used.has(`${cell.column} ${cell.line}`)) refuse(sheet, cell, "this track has no M or O");
  }
}
