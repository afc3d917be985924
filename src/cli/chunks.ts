// How the page's script is cut into files.

import { join, sep } from "node:path";
import type { Rolldown } from "vite";
import { CODE } from "./package.ts";

const FOR_GAMES = ["src/sim", "web/kit"].map((folder) => join(CODE, folder, sep));

/**
 * What games use of the engine goes into the page's own chunk. Left alone it would make a small chunk
 * for each set of games, and small files gzip badly.
 */
export const CHUNKS: Rolldown.CodeSplittingOptions = {
  groups: [
    {
      debugName: "page",
      // A group takes in all that its modules import.
      name(id, graph) {
        const forGames = FOR_GAMES.some((folder) => join(id).startsWith(folder));
        return forGames || graph.getModuleInfo(id)?.isEntry ? "index" : null;
      },
    },
  ],
};
