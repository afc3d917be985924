// What the engine needs of every game. Each clause throws if it is broken.

import { Match } from "../match/match.ts";
import type { Game } from "../sim/define/game.ts";
import { differsIn } from "../sim/define/layout.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import type { Row } from "../sim/state/row.ts";
import { audit } from "./audit.ts";
import type { VirtualPlayer } from "./player.ts";
import { fingerprint, mash, randomCommand, randomValues, startedMatch } from "./scripted.ts";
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

const NAMES = ["Ann", "😀 Zoë", "名", "Twenty characters <&"];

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
    };
    if (ruleset.turns) {
      clauses["plays the same whether or not its room is put away between moves"] = () =>
        hibernates(() => new VirtualRoom(game, { level, config, bots: 3 }));
    } else if (!ruleset.avatarless) {
      clauses["never mispredicts a lone player"] = () =>
        predicts(new VirtualRoom(game, { level, config: aloneConfig }));
    }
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
  // Another match comes between the two, to leave its mark on any such state.
  const [first, , again] = [play(1), play(2), play(1)];
  demand(first === again, "Two matches from one seed ended differently.");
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
    mash(match, seed, 900, () => {
      if (random.chance(0.02)) randomCommand(match, random);
    });
  }
}

function replicates(room: VirtualRoom): void {
  const random = Random.seeded(4);
  const counts: (() => number)[] = [];
  const join = (): void =>
    void counts.push(
      audit(room.dial({ fps: 0, name: NAMES[counts.length] }), () => room.server.room.match.sim),
    );
  for (let i = 0; i < humansFor(room.ruleset); i++) join();
  room.run(200);
  room.play();
  for (let step = 0; step < 100; step++) {
    if (step === 40) join();
    if (step === 70) room.players[1]?.client.leave();
    random.pick(room.players).press(randomValues(room.ruleset.input, random));
    if (room.ruleset.turns) sendAnyCommand(random.pick(room.players), random);
    else if (step % 10 === 5) randomCommand(room.server.room.match, random);
    room.run(room.ruleset.turns ? 1000 : 100);
  }
  demand(
    counts.every((count) => count() > 0),
    "A client was never sent anything to compare.",
  );
}

function sendAnyCommand({ client }: VirtualPlayer, random: Random): void {
  const commands = [...(client.play?.ruleset.commands ?? [])];
  if (commands.length === 0) return;
  const [name, layout] = random.pick(commands);
  void client.command(name, randomValues(layout, random));
}

function hibernates(open: () => VirtualRoom): void {
  const play = (putAway: boolean): string => {
    const [room, random] = [open(), Random.seeded(6)];
    for (let i = 0; i < humansFor(room.ruleset); i++) room.join({ fps: 0 });
    room.play();
    for (let step = 0; step < 100; step++) {
      sendAnyCommand(random.pick(room.players), random);
      room.run(2000);
      if (putAway && !room.server.hasTimer) room.server.hibernate();
    }
    const { sim } = room.server.room.match;
    return JSON.stringify(sim.ruleset.kinds.map((kind) => sim.table(kind).handles));
  };
  demand(play(false) === play(true), "A match that was put away between moves went its own way.");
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
  let predicted = false;
  player.onScene = ({ tick }) => {
    predicted ||= tick > (player.client.play?.confirmed.tick ?? Infinity);
  };
  player.onMessage = () => {
    const correction = player.client.play?.correction;
    if (correction) throw new Error(describeCorrection(...correction));
  };
  for (let step = 0; step < 60; step++) {
    player.press(randomValues(room.ruleset.input, random));
    room.run(random.between(20, 500));
  }
  demand(predicted, "The client never drew ahead of the room, so nothing was predicted.");
  demand(player.client.mismatches === 0, "The client's state failed its checksum.");
}

function describeCorrection(predicted: Row, corrected: Row): string {
  const { kind, sim } = corrected;
  const [before, after] = [kind.unpack(predicted), kind.unpack(corrected)];
  const changes = kind.columns
    .filter((column) => !column.name.startsWith("$") && differsIn(column, predicted, corrected))
    .map(
      ({ name }) =>
        `${kind.name}.${name} from ${JSON.stringify(before[name])} to ${JSON.stringify(after[name])}`,
    );
  return `A lone player was corrected at tick ${sim.tick}: ${changes.join(", ")}.`;
}
