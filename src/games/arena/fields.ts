import {
  angle,
  axis,
  choice,
  fixed,
  flag,
  int,
  ownerOnly,
  type Rect,
  ref,
  type Setup,
  serverOnly,
  type TypesOf,
  tick,
} from "../../sim/index.ts";
import type { Config } from "./config.ts";

export type Level = Config["levels"][string] & {
  /** The walls, and the four edges as walls. */
  readonly solids: readonly Rect[];
};

// Its result is left to inference, because that is where all of the game's types come from.
export const fields = ({ config, level }: Setup<Config, Level>) => {
  const place = { x: fixed(0, level.width), y: fixed(0, level.height) };
  const weapon = choice(Object.keys(config.weapons));
  const character = choice(Object.keys(config.characters));
  const pxPerTick = fixed(-16, 16, 1 / 64);
  // A bullet's rounding adds up along its flight, and it should arrive within a pixel of the pointer.
  const finePlace = { x: fixed(0, level.width, 1 / 64), y: fixed(0, level.height, 1 / 64) };
  const aim = angle(12);
  return {
    avatar: "character",
    input: { x: axis(), y: axis(), fire: flag(), aim },
    seat: { character, respawnAt: serverOnly(tick()) },
    commands: { pick: { character } },
    kinds: {
      character: {
        ...place,
        dx: axis(),
        dy: axis(),
        vx: pxPerTick,
        vy: pxPerTick,
        character,
        weapon,
        ammo: ownerOnly(int(0, 63)),
        readyAt: ownerOnly(tick()),
      },
      bullet: { ...finePlace, angle: aim, weapon, spent: flag(), victim: serverOnly(ref()) },
      beam: { ...place, angle: aim, length: fixed(0, 6000, 1), firedAt: tick() },
      pickup: { ...place, weapon, readyAt: tick() },
    },
    events: { hit: {}, armed: {}, ricochet: {} },
  } as const;
};

export type Arena = TypesOf<typeof fields>;
