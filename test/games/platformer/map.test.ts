import { expect, test } from "vitest";
import { LEVELS } from "../../../src/games/platformer/levels.ts";
import { parseMap } from "../../../src/games/platformer/map.ts";
import { ConfigError } from "../../../src/sim/index.ts";
import { rulesetOf, withMap } from "./track.ts";

const MAP = LEVELS.forge.map.trim();

test.each([
  ["CRLF", MAP.replaceAll("\n", "\r\n")],
  ["CR", MAP.replaceAll("\n", "\r")],
  ["a byte-order mark", `\uFEFF${MAP}`],
  ["trailing spaces and tabs", MAP.replaceAll("\n", "  \t\n")],
  ["blank lines around it", `\n  \n${MAP}\n\n \n`],
  ["dots for air", MAP.replaceAll(" ", ".")],
  ["no-break spaces", MAP.replaceAll(" ", "\u00A0")],
  ["a list of lines", MAP.split("\n")],
  ["all of it in a list", `\uFEFF\r\n${MAP.replaceAll("\n", " \r\n")}\r\n`.split("\n")],
])("a map saved with %s loads the same", (_, map) => {
  expect(rulesetOf(withMap(map)).level).toMatchObject(parseMap(MAP));
});

test.each([
  ["S x F\n#####", 'line 1, column 3: "x" is not a tile'],
  ["\uFEFF\r\n\r\nS F\r\n#😀#", 'line 4, column 2: "😀" is not a tile'],
  ["S\tF\n###", 'line 1, column 2: "\\t" is not a tile'],
  ["S F S\n#####", "line 1, column 5: there is already a start (S)"],
  ["SFF\n###", "line 1, column 3: there is already a flag (F)"],
  ["S\n###", "line 2, column 4: the map ends without a flag (F)"],
  ["", "line 1, column 1: the map ends without a start (S)"],
  ["S C F\n## ##", "line 1, column 3: C must stand on # or ="],
  ["S MM F\n######", "line 1, column 3: M needs a track"],
  ["S -M- F\n#######", "line 1, column 4: M has more than one track"],
  ["S -- F\n######", "line 1, column 3: this track has no M or O"],
  [`SF${"C".repeat(32)}\n${"#".repeat(34)}`, "line 1, column 34: a map has at most 31 checkpoints"],
  [`SF\n${"#".repeat(1001)}`, "line 2, column 1001: a map has at most 1000 columns"],
  [`SF${"\n##".repeat(200)}`, "line 201, column 1: a map has at most 200 lines"],
])("broken map %# is refused with its line and column", (map, message) => {
  expect(() => rulesetOf(withMap(map))).toThrow(ConfigError);
  expect(() => rulesetOf(withMap(map))).toThrow(`config.levels.test.map, ${message}`);
});

test.each([
  [7, "config.levels.test.map must be text, or a list of lines"],
  [["SF", 7], "config.levels.test.map must be text, or a list of lines"],
])("a map of %j is refused with its path", (map, message) => {
  expect(() => rulesetOf(withMap(map))).toThrow(message);
});

test("an owner can replace one level's map and keep the rest", () => {
  const { level, config } = rulesetOf({ levels: { sky: { map: "S F\n###" } } }, "sky");
  expect([level.name, level.columns]).toEqual(["Skyway", 3]);
  expect(config.levels.forge).toEqual(LEVELS.forge);
});
