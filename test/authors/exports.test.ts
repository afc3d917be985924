// Every export is a promise, so none may come or go without a change here and in docs/api.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/server.ts";
import { SOURCES } from "../support/sources.ts";

const PROMISED = {
  edgecade: `
    defineGame Game KindRules Size Skill Wits
    angle axis choice fixed flag grid Grid int list ownerOnly ReadonlyGrid ref serverOnly text tick
    Avatar Controls Entity Initial Input Mover Phase Seat Setup Surroundings TypesOf World
    angleTo approach atan2 clamp cos distance length PI Point sin TAU turnBetween
    freeShare overlaps Rect slide sweep
    ConfigError loadConfig schema`,
  "edgecade/draw": `
    defineView Frame Painter PanelProps Renderer ViewProps Scene Camera Screen fitOrFollow keepInView
    Control IJKL WASD WASD_OR_ARROWS
    image sample spriteSheet tilemap Sound Sounds
    Choices disc INK label line markIfOffScreen Particles preference seatColour`,
  "edgecade/host": "host MatchResult",
  "edgecade/page": "mount",
  "edgecade/client": "connect lobby Answer ConnectOptions Headless Lobby Scene Status",
  "edgecade/input": "takeInput Devices Control IJKL WASD WASD_OR_ARROWS",
  "edgecade/games": "games arena platformer soccer spacewar",
  "edgecade/games/views": "covers views",
  "edgecade/testing": "contract testRoom TestPlayer TestRoom",
};
const SCHEMA = `
  adjustable checked group lines list number oneOf table text toggle whole Infer Schema`;

const words = (text) => text.match(/\w+/g).sort();

/** Read from the text, since types leave nothing to import and most entries do not run in Node. */
function exportsOf(path) {
  const statements = readFileSync(path, "utf8").match(/^export\b[^;=(<]*/gm);
  return statements
    .flatMap((statement) => {
      const list = /^export (?:type )?\{([^}]*)/.exec(statement)?.[1];
      if (list) return list.match(/\w+(?=\s*(,|$))/g);
      return (
        /^export (?:\* as|const|function|interface|type) (\w+)/.exec(statement)?.[1] ?? statement
      );
    })
    .sort();
}

test("the package has just these entry points", () => {
  expect(Object.keys(SOURCES)).toEqual(Object.keys(PROMISED));
});

test.for(Object.keys(PROMISED))("%s exports just what is promised", (entry) => {
  expect(exportsOf(SOURCES[entry])).toEqual(words(PROMISED[entry]));
});

test("schema holds just what is promised", () => {
  expect(exportsOf(join(ROOT, "src/sim/define/schema.ts"))).toEqual(words(SCHEMA));
});

test("the reference names every export", () => {
  const quoted = readFileSync(join(ROOT, "docs/api.md"), "utf8").match(/```[\s\S]*?```|`[^`]+`/g);
  const documented = new Set(words(quoted.join(" ")));
  const promised = words(`${Object.values(PROMISED)} ${SCHEMA}`);
  expect(promised.filter((name) => !documented.has(name))).toEqual([]);
});

test("the Durable Objects keep their class and binding names", () => {
  const config = readFileSync(join(ROOT, "wrangler.toml"), "utf8");
  const bindings = [...config.matchAll(/name = "(\w+)"\nclass_name = "(\w+)"/g)];
  expect(Object.fromEntries(bindings.map(([, name, type]) => [name, type]))).toEqual({
    ROOMS: "Room",
    DIRECTORY: "Directory",
    PLAYERS: "Player",
    REPLAYS: "Replay",
    RELAYS: "Relay",
  });
});
