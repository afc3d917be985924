import { host } from "edgecade/host";
import { build } from "../dist/build.ts";
import { games } from "./games.ts";

const hosted = host({ games, build });

export const { Room, Directory, Player, Replay, Relay } = hosted;
export default hosted.app;
