import { TILE_PX } from "../../../src/games/platformer/map.ts";
import { mashPlatformer, platformerMatch } from "../matches/platformer.ts";
import { traffic } from "../traffic.ts";

export default function () {
  const room = platformerMatch();
  const { bytesDown, messagesDown, bytesUp, messagesUp } = traffic(room, 60);
  const runners = room.world.all("runner");
  if (runners.some(({ finished }) => finished)) throw new Error("A runner stopped early.");
  const slowest = Math.min(...runners.map(({ x }) => x)) / TILE_PX;
  const mashing = traffic(
    platformerMatch({ roundTripMs: 100, fps: 0 }, { play: mashPlatformer }),
    60,
  );
  return [
    { name: "payload down, per player", value: bytesDown, unit: "B/s", atMost: 700 },
    { name: "messages down, per player", value: messagesDown, unit: "/s" },
    { name: "payload up, per player", value: bytesUp, unit: "B/s" },
    { name: "messages up, per player", value: messagesUp, unit: "/s", atMost: 10 },
    { name: "covered by the last runner", value: slowest, unit: "tiles" },
    { name: "payload down, all mashing", value: mashing.bytesDown, unit: "B/s", atMost: 700 },
  ];
}
