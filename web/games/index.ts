// `edgecade/games/views`: how the bundled games look, for `mount`. Every export here is a promise.

import type { Site } from "../site.ts";

export const views: Site["views"] = {
  arena: () => import("./arena/index.tsx"),
  soccer: () => import("./soccer/index.tsx"),
  spacewar: () => import("./spacewar/index.tsx"),
  platformer: () => import("./platformer/index.tsx"),
};

export const covers: NonNullable<Site["covers"]> = {
  arena: () => import("./arena/cover.ts"),
  soccer: () => import("./soccer/cover.ts"),
  spacewar: () => import("./spacewar/cover.ts"),
  platformer: () => import("./platformer/cover.ts"),
};
