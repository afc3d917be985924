// The Worker with a game of turns, since none is bundled.

import { build } from "../../../../dist/build.ts";
import { host } from "../../../../src/edge/index.ts";
import { nim } from "../../../support/nim.ts";

const hosted = host({ games: [nim({ room: { match: { minPlayers: 4 } } })], build });

export const { Room, Directory, Player, Relay, Replay } = hosted;
export default hosted.app;
