// `edgecade/games`: the bundled games' rules. Every export here is a promise.

import type { Game } from "../sim/index.ts";
import { arena } from "./arena/index.ts";
import { platformer } from "./platformer/index.ts";
import { soccer } from "./soccer/index.ts";
import { spacewar } from "./spacewar/index.ts";

export { arena, platformer, soccer, spacewar };

export const games: readonly Game[] = [arena, soccer, platformer, spacewar];
