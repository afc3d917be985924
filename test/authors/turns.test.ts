import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, typeErrors } from "../support/compile.ts";
import { ROOT } from "../support/server.ts";

const [, example] = readFileSync(join(ROOT, "docs/turns.md"), "utf8").match(/```ts\n(.*?)```/s);
const NIM = `import { defineGame, int, tick } from "edgecade";\n${example}`;
const MAZE = `
  import { axis, choice, defineGame, fixed, grid, int, list, type TypesOf, type World } from "edgecade";
  const fields = {
    globals: { map: grid(choice(["floor", "wall"]), 9, 9) },
    seat: { hand: list({ rank: int(1, 13) }, 5) },
  };
  export function deal(world: World<TypesOf<typeof fields>>): void {
    for (const seat of world.seats) seat.hand = [...seat.hand, { rank: 1 }];
    world.globals.map.set(1, 1, "wall");
  }
  export const game = defineGame({
    id: "maze",
    name: "Maze",
    room: { seats: 2 },
    fields: { ...fields, avatar: "dot", input: { x: axis() }, kinds: { dot: { x: fixed(0, 9) } } },
    spawn: () => ({}),
    control(me, _input, world) {
      if (world.globals.map.get(me.x, 0) === "floor" && world.all("dot").length > 1) me.x++;
    },
  });`;

test("games of turns and collections are typed, and their slips are type errors", () => {
  const slips = {
    "bot-name": NIM.replace("{ take: { count: globals", "{ tak: { count: globals"),
    "bot-value": NIM.replace("{ take: { count: globals", "{ take: { cont: globals"),
    timer: NIM.replace("    deadline: (world)", "    dedline: (world)"),
    spawn: NIM.replace("  timers:", "  spawn: () => undefined,\n  timers:"),
    "no-control": MAZE.replace(/ {4}control\(.*?\n {4}\},/s, ""),
    cell: MAZE.replace('1, 1, "wall"', '1, 1, "mud"'),
    push: MAZE.replace("seat.hand = [...seat.hand, { rank: 1 }]", "seat.hand.push({ rank: 1 })"),
    "set-in-control": MAZE.replace("me.x++", 'world.globals.map.set(0, 0, "wall")'),
  };
  const folder = scratch("turns");
  for (const [name, code] of Object.entries({ nim: NIM, maze: MAZE, ...slips }))
    writeFileSync(join(folder, `${name}.ts`), code);
  const errors = typeErrors(folder, ["*.ts"]);
  expect(errors.filter((error) => /^(nim|maze)\./.test(error))).toEqual([]);
  expect(new Set(errors.map((error) => error.split(".")[0]))).toEqual(new Set(Object.keys(slips)));
});
