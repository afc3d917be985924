import { BUILD, VERSION } from "../dist/build.ts";
import { host } from "./edge/host.ts";
import { arena } from "./games/arena/index.ts";

const hosted = host({ games: [arena], build: BUILD, version: VERSION });

export const { Room } = hosted;
export default hosted.app;
