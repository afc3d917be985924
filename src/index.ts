import { BUILD, VERSION } from "../dist/build.ts";
import { host } from "./edge/host.ts";
import { arena } from "./games/arena/index.ts";
import { soccer } from "./games/soccer/index.ts";

const hosted = host({ games: [arena, soccer], build: BUILD, version: VERSION });

export const { Room, Directory, Player } = hosted;
export default hosted.app;
