import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { scratch, typeErrors } from "../support/compile.ts";
import { ROOT } from "../support/server.ts";

const read = (file) => readFileSync(join(ROOT, "template", file), "utf8");
const [RULES, DRAWING] = [read("src/game.ts"), read("web/view.ts")];

test("the starter's rules and drawing are at most 60 lines once formatted, with no network code", () => {
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const options = ["format", "--stdin-file-path=starter.ts", "--line-width=100"];
  const formatted = [RULES, DRAWING]
    .map((input) =>
      execFileSync(process.execPath, [biome, ...options], { input, encoding: "utf8" }),
    )
    .join("");
  expect(formatted).toBe(RULES + DRAWING);
  expect(formatted.match(/\n/g).length).toBeLessThanOrEqual(60);
  expect(formatted).not.toMatch(/socket|fetch|send|message|edgecade\/(client|host)/i);
});

describe("a misspelling is a readable type error", () => {
  const inRules = (right, wrong) => RULES.replace(right, wrong);
  const inSpacewar = (code) => `
    import { spacewar } from "edgecade/games";
    import { testRoom } from "edgecade/testing";
    const { world } = testRoom(spacewar);
    ${code}`;
  const cases = {
    "in move": [
      inRules("runner.dx * 4", "runner.dz * 4"),
      "Property 'dz' does not exist on type '{ readonly id: number; x: number; y: number; dx: number; dy: number; }'.",
    ],
    "in an input": [
      inRules("input.x", "input.left"),
      "Property 'left' does not exist on type 'Readonly<{ x: number; y: number; }>'.",
    ],
    "in a seat": [inRules("finder.score", "finder.scor"), "Did you mean 'score'?"],
    "in what is added": [
      inRules('add("coin", { x:', 'add("coin", { xx:'),
      "'xx' does not exist in type 'Partial<{ x: number; y: number; }>'.",
    ],
    "in what spawn returns": [
      inRules("({ x: random", "({ xx: random"),
      `(22,36): error TS2322: Type 'number' is not assignable to type '"no such field"'.`,
    ],
    "in what a bot returns": [
      inRules("  rules(", "  bot: (me) => ({ x: 1, up: me.y }),\n  rules("),
      `Types of property 'up' are incompatible.\n        Type 'number' is not assignable to type '"no such field"'.`,
    ],
    "of a kind": [
      inRules('all("coin").length', 'all("coyn").length'),
      `Argument of type '"coyn"' is not assignable to parameter of type '"coin" | "runner"'.`,
    ],
    "of the avatar": [inRules('avatar: "runner"', 'avatar: "runer"'), `Did you mean '"runner"'?`],
    "in a big game": [
      inSpacewar('world.all("ship")[0].hitAtt;'),
      `Property 'hitAtt' does not exist on type '{ readonly id: number; readonly kind: "ship"; readonly exists: boolean; x: number; y: number;`,
    ],
  };
  const SOUND = `
    import { choice, defineGame, fixed } from "edgecade";
    const side = choice(["left", "right"]);
    defineGame({
      id: "sides",
      name: "Sides",
      room: { seats: 2 },
      fields: { avatar: "pawn", input: { side }, kinds: { pawn: { x: fixed(0, 9), side } } },
      spawn: (seat) => (seat.away ? undefined : seat.bot ? { x: 1 } : { side: "right" }),
      control() {},
      bot: (me) => ({ side: me.x > 4 ? "left" : "right" }),
    });`;
  const fileOf = (title) => `${title.replaceAll(" ", "-")}.ts`;
  let errors = [];

  beforeAll(() => {
    const folder = scratch("misspelt");
    for (const [title, [code]] of Object.entries(cases))
      writeFileSync(join(folder, fileOf(title)), code);
    writeFileSync(join(folder, "sound.ts"), SOUND);
    errors = typeErrors(folder, ["."]);
  });

  test("but a choice that spawn or a bot returns is none", () => {
    expect(errors.filter((error) => error.startsWith("sound.ts"))).toEqual([]);
  });

  test.for(Object.keys(cases))("%s", (title) => {
    const [first] = errors.filter((error) => error.startsWith(fileOf(title)));
    expect(first).toContain(cases[title][1]);
    expect(first).not.toContain("Field<number");
    // A refused function takes a few lines, of which the last two name the field.
    expect(first.length).toBeLessThan(first.includes("\n") ? 1200 : 500);
  });
});
