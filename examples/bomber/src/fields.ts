// The state. Lengths are in cells, and a cell's centre is at whole numbers.

import { axis, choice, fixed, flag, grid, int, ref, type TypesOf, tick } from "edgecade";
import map from "../dist/maps/garden.ts";

export const MOST = { bombs: 6, reach: 7, boots: 4 } as const;
export const POWERS = ["bombs", "reach", "boots"] as const;
export const TILES = ["floor", "crate", "wall"] as const;

const cell = { x: int(0, map.width - 1), y: int(0, map.height - 1) };

export const fields = {
  avatar: "bomber",
  input: { x: axis(), y: axis(), drop: flag() },
  kinds: {
    bomber: {
      x: fixed(0, map.width - 1, 1 / 256),
      y: fixed(0, map.height - 1, 1 / 256),
      // Where it is heading, along one axis at most, and whether a bomb is in the way.
      dx: axis(),
      dy: axis(),
      barred: flag(),
      // What is held, and which of the two was pressed last.
      heldX: axis(),
      heldY: axis(),
      newest: choice(["x", "y"]),
      bombs: int(1, MOST.bombs),
      reach: int(2, MOST.reach),
      boots: int(0, MOST.boots),
    },
    bomb: { ...cell, reach: int(2, MOST.reach), blowsAt: tick() },
    prize: { ...cell, power: choice(POWERS) },
  },
  globals: {
    maze: grid({ was: choice(TILES), becomes: choice(TILES), at: tick() }, map.width, map.height),
    closeAt: tick(),
    closed: int(0, map.width * map.height),
    judgeAt: tick(),
    judged: flag(),
    winner: ref(),
    nextAt: tick(),
  },
  seat: { knockouts: int(0, 999) },
  events: { blast: {}, collected: {}, out: {}, hurry: {}, judged: {} },
} as const;

export type Bomber = TypesOf<typeof fields>;
