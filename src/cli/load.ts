import { setTimeout as pause } from "node:timers/promises";
import { findGame } from "../client/loader.ts";
import type { Game } from "../sim/define/game.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { lobby } from "./client.ts";
import { Failure } from "./failure.ts";
import { type LoadReport, report } from "./report.ts";
import { Runner } from "./runner.ts";

/** One object has been seen to lose joins that come much faster than this. */
const JOINS_PER_SECOND = 40;

export interface LoadOptions {
  readonly game: string;
  readonly level?: string | undefined;
  /** In each room. */
  readonly players: number;
  readonly rooms: number;
  readonly bots: number;
  readonly seconds: number;
}

export async function load(
  url: string,
  games: readonly Game[],
  options: LoadOptions,
  progress: (line: string) => void,
): Promise<LoadReport> {
  const { game, level, bots, players, rooms, seconds } = options;
  const server = lobby(url);
  const rules = findGame(games, game);
  if (
    new Ruleset(rules, rules.config.defaults, Object.keys(rules.levels(rules.config.defaults))[0])
      .turns
  ) {
    throw new Failure(
      `${rules.name} is a game of turns. It has no tick to measure, and would refuse moves made at random.`,
    );
  }
  const links: string[] = [];
  for (let i = 0; i < rooms; i++) links.push((await server.create({ game, level, bots })).url);

  const runners: Runner[] = [];
  const joining: Promise<void>[] = [];
  const reasons = new Set<string>();
  try {
    for (let i = 0; i < players * rooms; i++) {
      const runner = new Runner();
      runners.push(runner);
      const joined = runner.join(links[i % rooms], games, Random.seeded(i));
      joining.push(joined.catch((error: Error) => void reasons.add(error.message)));
      progress(`Joining: ${i + 1} of ${players * rooms}`);
      await pause(1000 / JOINS_PER_SECOND);
    }
    await Promise.all(joining);

    const before = runners.map((runner) => runner.traffic());
    for (const runner of runners) runner.arrivals.length = 0;
    const began = performance.now();
    for (let second = 1; second <= seconds; second++) {
      for (const runner of runners) runner.keepPlaying();
      const playing = runners.filter(({ client }) => client?.status.state === "playing").length;
      progress(`Playing: ${second} of ${seconds} s, ${playing} connected, at ${links[0]}`);
      await pause(began + second * 1000 - performance.now());
    }
    return report(runners, before, (performance.now() - began) / 1000, reasons);
  } finally {
    for (const runner of runners) runner.stop();
  }
}
