// Seeded. `SOAK_KILLS=1000 SOAK_SEED=1 npx vitest run test/room/soak` is the full run.

import { expect, test } from "vitest";
import { games } from "../../src/games/index.ts";
import { Soak } from "../support/soak.ts";

const KILLS = Number(process.env.SOAK_KILLS ?? 60);
const SEED = Number(process.env.SOAK_SEED ?? 1);

test.each([...games.map((game) => [game.id, game]), ["arena through relays", games[0], true]])(
  "in %s, kills lose or double no acknowledged request and no result",
  { timeout: 3000 * KILLS },
  async (_, game, relayed) => {
    const soak = new Soak(game, SEED, relayed);
    while (soak.counts.kills < KILLS / (relayed ? 2 : games.length)) await soak.step();
    await soak.calm();
    const { counts } = soak;
    if (process.env.SOAK_KILLS) console.log(game.id, JSON.stringify(counts));
    expect(soak.faults).toEqual([]);
    // A run that met none of these would prove nothing.
    expect(counts.saved).toBeGreaterThan(3 * counts.kills);
    for (const met of ["undone", "leaves", "refused", "lostWrites"])
      expect(counts[met], met).toBeGreaterThan(0);
    if (soak.room.ruleset.match) expect(counts.results).toBeGreaterThan(0);
  },
);
