import { build } from "../dist/build.ts";
import { host } from "./edge/index.ts";
import { games } from "./games/index.ts";

const hosted = host({ games, build });

export const { Room, Directory, Player, Replay, Relay } = hosted;
export default hosted.app;
