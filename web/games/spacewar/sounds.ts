import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import type { Sounds } from "../../kit/index.ts";

export const sounds: Sounds<SpaceWar> = {
  events: {
    hit: ({ subject }, { you }) => [
      { wave: "triangle", hz: 1300, toHz: 420, ms: 140, volume: 0.35 },
      { wave: "noise", hz: 1800, toHz: 300, ms: 160, volume: subject?.id === you?.id ? 0.6 : 0.2 },
    ],
    exploded: ({ subject, values }, { seat }) => [
      { wave: "noise", hz: 1400, toHz: 60, ms: 900, volume: 0.8 },
      { wave: "sine", hz: 130, toHz: 30, ms: 600, volume: 0.7 },
      ...(values.by === seat?.id && subject?.owner?.id !== seat.id
        ? ([
            { wave: "triangle", hz: 660, ms: 110, afterMs: 200, volume: 0.4 },
            { wave: "triangle", hz: 990, ms: 220, afterMs: 310, volume: 0.4 },
          ] as const)
        : []),
    ],
    grounded: [{ wave: "noise", hz: 320, toHz: 90, ms: 180, volume: 0.2 }],
  },
  shots: {
    // Voiced from its numbers, so that an owner's own weapon has a sound: the heavier, the deeper.
    shot({ weapon }, { config }) {
      const { astern, damage } = config.weapons[weapon];
      if (astern) return [{ wave: "sine", hz: 180, toHz: 420, ms: 160, volume: 0.35 }];
      const hz = 24_000 / (damage + 5);
      return [
        { wave: "sawtooth", hz, toHz: hz / 5, ms: 60 + Math.min(damage, 80) * 4, volume: 0.2 },
      ];
    },
  },
};
