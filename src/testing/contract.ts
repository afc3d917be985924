// What the engine needs of every game. Each clause throws if it is broken.

import { Match } from "../match/match.ts";
import type { Game } from "../sim/define/game.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { audit } from "./audit.ts";
import { fingerprint, mash, randomValues, startedMatch } from "./scripted.ts";
import { VirtualRoom } from "./virtual-room.ts";

export interface Clause {
  readonly title: string;
  run(): void;
}

export interface ContractOptions {
  /** The owner's overrides, for every clause. */
  readonly config?: unknown;
  /** Further overrides that let one player play alone, with nothing unforeseeable to meet. */
  readonly aloneConfig?: unknown;
}

function demand(condition: unknown, failure: string): void {
  if (!condition) throw new Error(failure);
}

export function contract(
  game: Game,
  { config, aloneConfig = config }: ContractOptions = {},
): Clause[] {
  return Object.keys(game.levels(game.config.defaults)).flatMap((level) => {
    const { ruleset } = new VirtualRoom(game, { level, config });
    const clauses: Record<string, () => void> = {
      "plays the same match from the same seed": () => repeats(ruleset),
      "resumes exactly from a checkpoint": () => resumes(ruleset),
      "survives any input": () => survives(ruleset),
      "gives each client the server's state": () =>
        replicates(new VirtualRoom(game, { level, config, bots: 3 })),
      "never mispredicts a lone player": () =>
        predicts(new VirtualRoom(game, { level, config: aloneConfig })),
    };
    return Object.entries(clauses).map(([title, run]) => ({
      title: `${game.id} on ${level} ${title}`,
      run,
    }));
  });
}

function humansFor({ humans }: Ruleset): number {
  return Math.min(3, humans);
}

function repeats(ruleset: Ruleset): void {
  const play = (seed: number): number => {
    // A fresh ruleset each time, so that state kept in a level or a module shows up.
    const match = startedMatch(
      new Ruleset(ruleset.game, ruleset.config, ruleset.levelId),
      seed,
      humansFor(ruleset),
      3,
    );
    mash(match, seed, 600);
    return fingerprint(match);
  };
  const [first, other, again] = [play(1), play(2), play(1)];
  demand(first === again, "Two matches from one seed ended differently.");
  demand(first !== other, "Two matches from different seeds ended alike, so nothing was compared.");
}

function resumes(ruleset: Ruleset): void {
  const match = startedMatch(ruleset, 3, humansFor(ruleset), 3);
  for (let round = 0; round < 3; round++) {
    mash(match, 3, 131);
    const copy = Match.restore(ruleset, structuredClone(match.save()));
    for (const each of [match, copy]) mash(each, 3, 200);
    demand(
      fingerprint(match) === fingerprint(copy),
      `A match restored near tick ${match.sim.tick} went its own way.`,
    );
  }
}

function survives(ruleset: Ruleset): void {
  for (let seed = 0; seed < 4; seed++) {
    const random = Random.seeded(seed);
    const match = startedMatch(ruleset, seed, Math.min(ruleset.humans, 8), 0);
    const commands = [...ruleset.commands];
    mash(match, seed, 900, () => {
      if (commands.length === 0 || !random.chance(0.02)) return;
      const [name, layout] = random.pick(commands);
      const seat = random.pick(match.sim.seats).id;
      match.apply({ type: "command", seat, name, values: randomValues(layout, random) });
    });
    demand(match.sim.tick > 900, "The match stopped ticking.");
  }
}

function replicates(room: VirtualRoom): void {
  const random = Random.seeded(4);
  const counts: (() => number)[] = [];
  const join = (): void =>
    void counts.push(audit(room.dial({ fps: 0 }), () => room.server.room.match.sim));
  for (let i = 0; i < humansFor(room.ruleset); i++) join();
  room.run(200);
  room.play();
  for (let step = 0; step < 100; step++) {
    if (step === 40) join();
    if (step === 70) room.players[1]?.client.leave();
    random.pick(room.players).press(randomValues(room.ruleset.input, random));
    room.run(100);
  }
  demand(
    counts.every((count) => count() > 0),
    "A client was never sent anything to compare.",
  );
}

function predicts(room: VirtualRoom): void {
  const random = Random.seeded(5);
  const player = room.join({ roundTripMs: 200, jitterMs: 30 });
  const { match } = room.server.room;
  // The match is kept from reviewing itself or finishing, or it might refuse a lone player or let them win.
  const apply = match.apply.bind(match);
  match.apply = (action) => (action.type === "review" ? {} : apply(action));
  match.sim.server.finish = () => {};
  if (room.ruleset.match) match.apply({ type: "start" });
  room.until(() => player.scene?.phase === "playing" && player.scene.you, 60_000);
  const places = new Set<string>();
  for (let step = 0; step < 60; step++) {
    player.press(randomValues(room.ruleset.input, random));
    room.run(random.between(20, 500));
    places.add(JSON.stringify(player.scene?.you));
  }
  demand(places.size > 5, "The player's avatar hardly changed, so nothing was predicted.");
  demand(player.client.mismatches === 0, "The client's state failed its checksum.");
  demand(
    player.corrections.length === 0,
    `A lone player was corrected by ${player.corrections.join(", ")}.`,
  );
}
