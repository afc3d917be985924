import { arenaMatch } from "./arena.ts";
import { platformerMatch } from "./platformer.ts";
import { soccerMatch } from "./soccer.ts";
import { galaxyWorkload, spacewarMatch } from "./spacewar.ts";

/** Each game's reference match, as a function of the network that its players are on. */
export const MATCHES = {
  arena: arenaMatch,
  soccer: soccerMatch,
  platformer: platformerMatch,
  spacewar: spacewarMatch,
};

export function running(game) {
  const virtual = MATCHES[game]({ roundTripMs: 100, fps: 30 });
  return { room: virtual.server.room, runSecond: () => virtual.run(1000) };
}

/** 2,000 ships and 200 viewers, once the shots in flight have built up. */
export function runningGalaxy() {
  const { room, wait, tick } = galaxyWorkload({
    ships: 2000,
    viewers: 200,
    config: { galaxy: { respawnMs: 0 } },
  });
  const runSecond = () => {
    for (let i = 0; i < room.match.ruleset.tickRate; i++) {
      wait();
      tick();
    }
  };
  for (let second = 0; second < 15; second++) runSecond();
  return { room, runSecond };
}
