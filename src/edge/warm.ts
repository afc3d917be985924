// On the free plan a request may take 10 ms of CPU, but a Worker has a whole second to start. So
// work that is slow only the first time is done as it starts: the games' configs and levels, the
// Unicode tables behind names, and compiling the code for all of that.

import * as v from "valibot";
import { defaultName } from "../base/names.ts";
import { playerId } from "../base/player-id.ts";
import type { Catalogue } from "./catalogue.ts";
import { checkOptions, creation } from "./http/choices.ts";
import type { Variables } from "./variables.ts";

export function warm(catalogue: Catalogue, env: Variables): void {
  defaultName({ city: "Zürich", country: "CH" }, playerId(""));
  for (const game of catalogue.games) {
    try {
      catalogue.summary(game, env);
      checkOptions(catalogue, env, v.parse(creation, { game: game.id }));
    } catch {
      // A request will meet the same mistake, and can tell someone of it.
    }
  }
}
