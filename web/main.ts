import { build } from "../dist/build.ts";
import { covers, views } from "./games/index.ts";
import { mount } from "./index.ts";

mount({ build, views, covers });
