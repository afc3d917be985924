// The starter game on Edgecade, and written twice for Colyseus: what each costs to run and to write.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { game } from "../../../template/src/game.ts";
import { ROOT } from "../../support/server.ts";
import { COINS, installColyseus, withColyseusRooms } from "../live/colyseus.ts";
import { QUICK, RUN_SECONDS, repeated, sum, titled } from "../live/figures.ts";
import { ARENA, openMany, withRooms } from "../live/party.ts";
import { residentBytes, watchCpu } from "../live/processes.ts";
import { withWorkerd } from "../live/workerd.ts";
import { playStarter } from "../matches/starter.ts";
import { PING_MS } from "../rivals/colyseus.ts";
import { checkSameRules } from "../rivals/same-rules.ts";
import { perSecond, UNITS } from "../wire.ts";

const ROOMS = Number(process.env.BENCH_ROOMS ?? (QUICK ? 2 : 10));
const LOAD = { rooms: ROOMS, players: game.room.seats };
const WARM_UP_MS = QUICK ? 1000 : 20_000;

function withOurRooms(use) {
  return withWorkerd({ main: "test/bench/live/workers/starter.ts" }, (server) =>
    withRooms(server, async (open) => {
      const match = { game, play: playStarter, decoders: ARENA.decoders };
      const rooms = await openMany(open, ROOMS, match, LOAD.players);
      const scores = ({ players }) =>
        players
          .find(({ client }) => client.play)
          .client.play.confirmed.seats.map(({ handle }) => handle.score);
      const taps = rooms.flatMap(({ players }) => players.map(({ tap }) => tap));
      return use({ pid: server.pid, taps, coins: () => sum(rooms.flatMap(scores)) });
    }),
  );
}

const colyseus = (version, inputs) => ({
  name: `Colyseus, ${version}`,
  play: (use) => withColyseusRooms(version, LOAD, use),
  due: inputs + 1000 / PING_MS,
  folder: COINS,
  server: ["game.ts", `${version}/server.ts`],
  page: ["page.ts", `${version}/client.ts`],
});

/** `due` is how many messages a player should send in a second. */
const SIDES = [
  {
    name: "Edgecade",
    play: withOurRooms,
    due: 3,
    folder: join(ROOT, "template"),
    server: ["src/game.ts", "src/games.ts", "src/index.ts"],
    page: ["web/main.ts", "web/view.ts"],
  },
  colyseus("predicted", 60),
  colyseus("plain", 3),
];

/** Runs `use` with every side playing, so that a slow spell of the machine's falls on them all. */
function withAll([side, ...rest], use) {
  if (!side) return use([]);
  return side.play((first) => withAll(rest, (others) => use([first, ...others])));
}

async function measure({ pid, taps, coins }) {
  for (const tap of taps) Object.assign(tap, { down: [], up: [] });
  const [began, coinsBefore, used] = [performance.now(), coins(), watchCpu(pid)];
  await pause(RUN_SECONDS * 1000);
  const [seconds, { cpu, starved }] = [(performance.now() - began) / 1000, used()];
  if (taps.some(({ closes }) => closes > 0)) throw new Error("A socket was dropped.");
  return {
    cpu: cpu / ROOMS,
    starved,
    megabytes: residentBytes(pid) / 1e6,
    coins: ((coins() - coinsBefore) * 60) / seconds / ROOMS,
    traffic: perSecond(taps, seconds),
  };
}

/** Biome has formatted every file to the same width. Blank lines and comments are not counted. */
function linesIn(folder, files) {
  const lines = files.flatMap((file) => readFileSync(join(folder, file), "utf8").split("\n"));
  return lines.filter((line) => !/^\s*(\/\/|$)/.test(line)).length;
}

export function lines() {
  return SIDES.flatMap(({ name, folder, server, page }) =>
    titled(name, [
      ["lines of rules and server", linesIn(folder, server), ""],
      ["lines of page", linesIn(folder, page), ""],
    ]),
  );
}

export default async function () {
  installColyseus();
  const agreed = checkSameRules(await import("../rivals/coins/game.ts"), { ...LOAD, seconds: 120 });
  const runs = await repeated(() =>
    withAll(SIDES, async (playing) => {
      await pause(WARM_UP_MS);
      return Promise.all(playing.map(measure));
    }),
  );
  const figures = SIDES.flatMap(({ name, due }, side) => {
    const each = (read) => runs.map((run) => read(run[side], run[0]));
    const overOurs = (what, read) =>
      side === 0
        ? []
        : [[`${what}, over Edgecade's`, each((it, ours) => read(it) / read(ours)), "times"]];
    return titled(name, [
      [`CPU for each of ${ROOMS} rooms`, each((it) => it.cpu), "% core"],
      ...overOurs("CPU", (it) => it.cpu),
      // A machine that cannot keep the clients going makes their server look cheap.
      [
        "messages up, of those due",
        each((it) => (100 * it.traffic["messages up"]) / due),
        "%",
        { atLeast: 97 },
      ],
      ["kept waiting for a core", each((it) => it.starved), "%"],
      ["resident, the whole process", each((it) => it.megabytes), "MB"],
      ["coins taken in a room", each((it) => it.coins), "/min"],
      ...UNITS.map(([what, unit]) => [what, each((it) => it.traffic[what]), unit]),
      ...overOurs("wire both ways", (it) => it.traffic["wire both ways"]),
    ]);
  });
  const same = { name: "coins taken with both rules agreeing in every tick", value: agreed };
  return [{ ...same, unit: "" }, ...figures, ...lines()];
}
