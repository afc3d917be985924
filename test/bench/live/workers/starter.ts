// The Worker with the starter game, as `edgecade new` makes it.

import { build } from "../../../../dist/build.ts";
import { host } from "../../../../src/edge/index.ts";
import { games } from "../../../../template/src/games.ts";

const hosted = host({ games, build });

export const { Room, Directory, Player, Replay, Relay } = hosted;
export default hosted.app;
