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
  type TypesOf,
  tick,
} from "../../sim/index.ts";
import type { Config } from "./config.ts";
import { NET_DEPTH_PX, TEAMS } from "./pitch.ts";

// Its result is left to inference, because that is where all of the game's types come from.
export const fields = ({ config: { pitch, player } }: Setup<Config, unknown>) => {
  const team = choice(TEAMS);
  const y = fixed(0, pitch.height);
  const pxPerTick = fixed(-16, 16, 1 / 32);
  return {
    avatar: "player",
    /** x and y are right and back of the player's facing or, with `compass`, east and south. */
    input: { x: axis(), y: axis(), compass: flag(), turn: axis(), kick: flag(), sprint: flag() },
    globals: {
      red: int(0, 999),
      blue: int(0, 999),
      /** The final whistle; 0 until the first. */
      endsAt: tick(),
      /** While a goal is celebrated, when that will end; otherwise 0. */
      lineUpAt: tick(),
      kickOffAt: tick(),
      /** Who take, or took, the kick-off: after a goal, those who let it in. */
      kickers: team,
      /** The seat whose kick went in last. */
      scorer: ref(),
    },
    seat: {
      team,
      /** The team that its player wants, which `team` follows at a kick-off. */
      pick: team,
      /** Until then its player is told that they were put on their team to keep the sides even. */
      overruledUntil: ownerOnly(tick()),
    },
    commands: { pick: { team } },
    kinds: {
      player: {
        x: fixed(0, pitch.width),
        y,
        vx: pxPerTick,
        vy: pxPerTick,
        angle: angle(12),
        /** For how many ticks it has been turning one way, with that way's sign. */
        spin: int(-31, 31),
        /** Stamina. */
        radius: fixed(player.spentRadiusPx, player.restedRadiusPx, 1 / 1024),
        dx: axis(),
        dy: axis(),
        compass: flag(),
        turn: axis(),
        sprint: flag(),
        team,
        hasBall: flag(),
        /** Until then it can neither take the ball nor be robbed of it. */
        graceUntil: tick(),
      },
      ball: {
        x: fixed(-NET_DEPTH_PX, pitch.width + NET_DEPTH_PX),
        y,
        angle: angle(),
        /** In px a tick. */
        speed: fixed(0, 20, 1 / 256),
      },
    },
    events: {
      kick: {},
      trap: {},
      steal: {},
      bounce: {},
      netted: {},
      goal: { team },
      whistle: { last: flag() },
    },
  } as const;
};

export type Soccer = TypesOf<typeof fields>;
