// `edgecade/games/views`: how the bundled games look, for `mount`. Every export here is a promise.

import type { CoverLoader, Site } from "../site.ts";

export const views: Site["views"] = {
  arena: () => import("./arena/index.tsx"),
  soccer: () => import("./soccer/index.tsx"),
  spacewar: () => import("./spacewar/index.tsx"),
  platformer: () => import("./platformer/index.tsx"),
};

function coverOf(id: keyof typeof import("./covers.ts")): CoverLoader {
  return async () => (await import("./covers.ts"))[id];
}

export const covers: NonNullable<Site["covers"]> = {
  arena: coverOf("arena"),
  soccer: coverOf("soccer"),
  spacewar: coverOf("spacewar"),
  platformer: coverOf("platformer"),
};
