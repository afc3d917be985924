import {
  axis,
  fixed,
  flag,
  int,
  type Mover,
  type Setup,
  serverOnly,
  type TypesOf,
  tick,
} from "../../sim/index.ts";
import type { Config } from "./config.ts";
import type { Level } from "./level.ts";
import { MAX_CHECKPOINTS, TILE_PX } from "./map.ts";
import { STEP_PX } from "./terrain.ts";

/** Beyond any grace time. `airTicks` stops here, and a jump sets it here so that there is no second. */
export const LONG_IN_AIR = 31;

/** Beyond the number of seats, since one who finishes and leaves keeps their place. */
export const MAX_PLACE = 63;

// Its result is left to inference, because that is where all of the game's types come from.
export const fields = ({ level }: Setup<Config, Level>) => {
  const { physics } = level;
  const pxPerTick = fixed(-28, 28, STEP_PX);
  return {
    avatar: "runner",
    input: { run: axis(), jump: flag() },
    /** `closesAt` is set when the first human finishes. */
    globals: { closesAt: tick() },
    seat: {
      place: int(0, MAX_PLACE),
      /** 0 until the flag. */
      timeTicks: int(0, 0xffff),
      /** Whether it has had a runner on the course in this race. */
      raced: serverOnly(flag()),
      /** How many start ahead of this seat. */
      gridSlot: serverOnly(int(0, 15)),
      /** Outlasts the runner, who is withdrawn while their player is away. */
      post: serverOnly(int(0, MAX_CHECKPOINTS)),
    },
    kinds: {
      // The timers count down in `move`, so they cost nothing while they run.
      runner: {
        x: fixed(0, level.columns * TILE_PX, STEP_PX),
        y: fixed(0, (level.rows + 1) * TILE_PX, STEP_PX),
        vx: pxPerTick,
        vy: pxPerTick,
        run: axis(),
        jump: flag(),
        jumpHeld: flag(),
        bufferTicks: int(0, physics.bufferTicks + 1),
        /** 0 on the ground. */
        airTicks: int(0, LONG_IN_AIR),
        /** Rising from a jump, which letting go cuts short, and not from a spring or a head. */
        leaping: flag(),
        /** Counts through the stun and then through the immunity after it. */
        dazeTicks: int(0, physics.stunTicks + physics.immuneTicks),
        respawnTicks: int(0, physics.respawnTicks),
        /** The start or the checkpoint to come back to. */
        post: int(0, MAX_CHECKPOINTS),
        finished: flag(),
        // A bot's memory.
        plan: serverOnly(int(0, 255)),
        planFrom: serverOnly(tick()),
        planUntil: serverOnly(tick()),
      },
    },
    events: {
      jumped: {},
      landed: {},
      sprung: {},
      hurt: {},
      respawned: {},
      checkpoint: {},
      finished: {},
      stomped: {},
    },
  } as const;
};

export type Platformer = TypesOf<typeof fields>;
export type Runner = Mover<Platformer, "runner">;
