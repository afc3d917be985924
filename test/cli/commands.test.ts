// What needs no game server. test/package runs the installed command against real ones.

import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { run } from "../../src/cli/program.ts";
import { ROOT } from "../support/server.ts";

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
const servers = [];
afterAll(() => {
  rmSync(base, { recursive: true });
  for (const server of servers) server.close();
});

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return server.address().port;
}
const dead = `127.0.0.1:${await listen((request) => request.socket.destroy())}`;
const port = await listen((_, response) => response.end("<h1>A blog</h1>"));
const blog = `127.0.0.1:${port}`;

function folderWith(files = {}) {
  const folder = mkdtempSync(join(base, "project-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function edgecade(folder, line) {
  const [out, err] = [[], []];
  const code = await run(line.split(" "), {
    folder,
    writeOut: (text) => out.push(text),
    writeErr: (text) => err.push(text),
  });
  return { code, stdout: out.join(""), stderr: err.join("") };
}

test.for(["new", "build", "zip", "dev", "load", "watch"])("%s has help", async (command) => {
  const { code, stdout } = await edgecade(base, `${command} --help`);
  expect(code).toBe(0);
  expect(stdout).toContain(`Usage: edgecade ${command}`);
  const manual = readFileSync(join(ROOT, "docs/cli.md"), "utf8");
  const options = stdout.match(/(?<=^ {2})--\w+/gm) ?? [];
  expect(options.filter((option) => !manual.includes(option))).toEqual([]);
});

const MINE = { "notes.txt": "mine" };
const MISTAKES = [
  ["an unknown command", "lod", /unknown command 'lod'.*Did you mean load/],
  ["a missing argument", "new", /missing required argument 'dir'/],
  [
    "a new project in a used folder",
    "new .",
    /project-\w+ already exists and is not an empty/,
    MINE,
  ],
  [
    "an unknown example",
    "new game --example ../web",
    /no example "..\/web"; the examples are /,
    MINE,
  ],
  ["a build outside a project", "build", /There is no web\/main\.ts in /],
  [
    "a missing image",
    "build",
    /web\/main\.ts.*\.\/gone\.png/,
    { "web/main.ts": 'import url from "./gone.png";\nalert(url);' },
  ],
  ["a syntax error", "build", /web\/main\.ts:2: /, { "web/main.ts": "alert(1);\nconst = 2;" }],
  ["a port that is no number", "dev --port eighty", /--port.*from 1 to 65535/],
  ["a port in use", `dev --ip 127.0.0.1 --port ${port}`, /Port \d+ is in use/],
  ["state among the user's files", "dev --state .", /project-\w+ has other files in it/, MINE],
  ["no game to load", `load ${blog}`, /required option '--game/],
  ["an unknown game", `load ${blog} --game chess`, /no game "chess" here; the games are arena/],
  ["too many sockets", `load ${blog} --game arena --players 999 --rooms 9`, /at most 5000/],
  ["another scheme", `load ftp://${blog} --game arena`, /is not an http or https address/],
  ["an unreachable server to load", `load ${dead} --game arena`, /Cannot reach http:\/\/127/],
  ["some other server", `load ${blog} --game arena`, /did not answer as an Edgecade server/],
  ["a link to no room", `watch ${blog}`, /is not a room's link/],
  ["an unreachable server to watch", `watch ${dead}/r/CDFGHJ`, /Cannot reach http:\/\/127/],
  [
    "a broken list of games",
    `watch ${blog}/r/CDFGHJ`,
    /src\/games\.ts could not be loaded: Oops/,
    { "src/games.ts": 'throw new Error("Oops");' },
  ],
];

test.for(MISTAKES)("%s gets one clear line", async ([, line, message, files]) => {
  const folder = folderWith(files);
  const { code, stdout, stderr } = await edgecade(folder, line);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^error: .+\n$/);
  expect(stderr).toMatch(message);
  if (files === MINE) expect(readdirSync(folder)).toEqual(["notes.txt"]);
});
