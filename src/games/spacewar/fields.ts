import {
  angle,
  axis,
  choice,
  fixed,
  flag,
  int,
  ownerOnly,
  ref,
  type Setup,
  serverOnly,
  type TypesOf,
  text,
  tick,
} from "../../sim/index.ts";
import type { Config, Level } from "./config.ts";

export const TICK_RATE = 30;
/** In units a tick. */
export const MAX_KNOCK = 100;

/** The fastest that any ship goes, and any shot, in units a second. */
export function topSpeeds({ ships, weapons }: Config): { ship: number; shot: number } {
  const all = Object.values(ships);
  const launches = all.map(
    ({ topSpeed, primary, secondary }) =>
      topSpeed + Math.max(weapons[primary].speed, weapons[secondary].speed),
  );
  return { ship: Math.max(...all.map(({ topSpeed }) => topSpeed)), shot: Math.max(...launches) };
}

// Its result is left to inference, because that is where all of the game's types come from.
export const fields = ({ config, level }: Setup<Config, Level>) => {
  const place = { x: fixed(0, level.size), y: fixed(0, level.size) };
  const model = choice(Object.keys(config.ships));
  const { fastest } = level;
  // In units a tick. Ships get the finer steps, because their orbits have to last.
  const shipSpeed = fixed(-fastest.ship, fastest.ship, 1 / 1024);
  const shotSpeed = fixed(-fastest.shot, fastest.shot, 1 / 256);
  const knock = serverOnly(fixed(-MAX_KNOCK, MAX_KNOCK, 1 / 256));
  const strongest = Math.max(...Object.values(config.ships).map(({ shield }) => shield));
  return {
    avatar: "ship",
    input: { turn: axis(), thrust: flag(), primary: flag(), secondary: flag() },
    globals: { radar: text(config.radar.cells * config.radar.cells) },
    seat: {
      model,
      /** When its ship was put out of the match; 0 while it is in. */
      outAt: tick(),
      respawnAt: ownerOnly(tick()),
    },
    commands: { pick: { model } },
    kinds: {
      ship: {
        ...place,
        vx: shipSpeed,
        vy: shipSpeed,
        heading: angle(),
        turn: axis(),
        thrust: flag(),
        model,
        shield: int(0, strongest),
        // Ammunition is kept as the tick at which the rack will be full, so reloading costs nothing.
        primaryFullAt: ownerOnly(tick()),
        secondaryFullAt: ownerOnly(tick()),
        primaryReadyAt: ownerOnly(tick()),
        secondaryReadyAt: ownerOnly(tick()),
        knockX: knock,
        knockY: knock,
        /** The seat whose shot last hit it, and when. */
        hitBy: serverOnly(ref()),
        hitAt: serverOnly(tick()),
      },
      shot: {
        ...place,
        vx: shotSpeed,
        vy: shotSpeed,
        weapon: choice(Object.keys(config.weapons)),
        firedAt: tick(),
      },
    },
    events: { hit: {}, exploded: { by: ref() }, grounded: {} },
  } as const;
};

export type SpaceWar = TypesOf<typeof fields>;
