import { BUILD } from "../dist/build.ts";
import { mount } from "./shell.tsx";

mount({
  build: BUILD,
  views: {
    arena: () => import("./games/arena/index.tsx"),
    soccer: () => import("./games/soccer/index.tsx"),
  },
  covers: {
    soccer: () => import("./games/soccer/cover.ts"),
  },
});
