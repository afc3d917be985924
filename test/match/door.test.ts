// Nothing writes to a match but `apply` and `step`. So whatever people do to its room, a checkpoint
// and a record of those two calls give the same match again.

import { expect, test } from "vitest";
import { games } from "../../src/games/index.ts";
import { Match } from "../../src/match/match.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { randomValues } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const SEEDS = Number(process.env.FUZZ_SEEDS ?? 3);

/** Notes every call, and hands over a checkpoint with the calls since whenever it is cut. */
function record(match) {
  const begin = () => ({ saved: structuredClone(match.save()), calls: [] });
  let tape = begin();
  for (const door of ["apply", "step"]) {
    const real = match[door].bind(match);
    match[door] = (argument) => {
      tape.calls.push([door, structuredClone(argument)]);
      return real(argument);
    };
  }
  return () => {
    const finished = tape;
    tape = begin();
    return finished;
  };
}

function meddle(room, random) {
  const { ruleset } = room;
  const player = random.pick(room.players);
  const { client } = player;
  const host = room.players.find((each) => each.client.role?.host)?.client;
  const deeds = [
    () => room.dial({ fps: 10, roundTripMs: random.int(0, 300), jitterMs: 20 }),
    () => room.players.length > 3 && client.leave(),
    () => player.cut(),
    () => player.stall(random.int(100, 5000)),
    () => client.rename(`Name ${random.int(0, 3)}`),
    () => client.setHidden(random.chance(0.4)),
    () => client.setWatching(random.chance(0.3)),
    () => host?.start(),
    () => host?.continue(),
    () => host?.setBots({ bots: random.int(0, 3), skill: random.pick(["easy", "normal", "hard"]) }),
    ...[...ruleset.commands].map(
      ([name, layout]) =>
        () =>
          player.command(name, randomValues(layout, random)),
    ),
  ];
  if (random.chance(0.3)) random.pick(deeds)();
  for (const each of room.players) {
    if (random.chance(0.5)) each.press(randomValues(ruleset.input, random));
  }
}

test.each(games)("$id replays from a checkpoint and the actions and inputs since", (game) => {
  const applied = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = Random.seeded(seed);
    const room = new VirtualRoom(game, { seed, bots: 2, public: seed % 2 === 0 });
    const { match } = room.server.room;
    const cut = record(match);
    for (let i = 0; i < 2; i++) room.join({ fps: 10, roundTripMs: 150 });
    for (let stretch = 0; stretch < 6; stretch++) {
      for (let i = 0; i < 30; i++) {
        meddle(room, random);
        room.run(random.int(20, 400));
      }
      const { saved, calls } = cut();
      const fresh = Match.restore(match.ruleset, saved);
      for (const [door, argument] of calls) {
        fresh[door](argument);
        applied.add(argument.type ?? door);
      }
      expect(fresh.save()).toEqual(match.save());
    }
    expect(room.server.room.match).toBe(match);
  }
  const common = ["step", "choose", "sit", "leave", "rename", "host", "away", "bots", "review"];
  expect([...applied]).toEqual(expect.arrayContaining(common));
});
