import { mount } from "edgecade/page";
import { build } from "../dist/build.ts";

mount({ build, views: { coins: () => import("./view.ts") } });
