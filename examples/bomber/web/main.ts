import { mount } from "edgecade/page";
import { build } from "../dist/build.ts";

mount({
  build,
  views: { bomber: () => import("./view.tsx") },
  covers: { bomber: () => import("./cover.ts") },
});
