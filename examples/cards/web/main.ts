import { mount } from "edgecade/page";
import { build } from "../dist/build.ts";

mount({ build, views: { cards: () => import("./view.ts") } });
