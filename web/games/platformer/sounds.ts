import type { Platformer } from "../../../src/games/platformer/fields.ts";
import type { Scene, Sound, Sounds } from "../../kit/index.ts";

type Cause = { readonly subject: { readonly id: number } | undefined };

/** Sixteen runners' footsteps would be a din, so the small sounds are the followed runner's alone. */
function own(sound: Sound): (cause: Cause, scene: Scene<Platformer>) => Sound | undefined {
  return ({ subject }, { focus }) => (subject?.id === focus?.id ? sound : undefined);
}

function arpeggio(notesHz: readonly number[], gapMs: number): Sound {
  return notesHz.map((hz, i) => ({ wave: "triangle", hz, ms: 2.5 * gapMs, afterMs: i * gapMs }));
}

export const sounds: Sounds<Platformer> = {
  events: {
    jumped: own([{ wave: "square", hz: 280, toHz: 620, ms: 110, volume: 0.18 }]),
    landed: own([{ wave: "noise", hz: 500, toHz: 160, ms: 60, volume: 0.25 }]),
    sprung: [{ wave: "sine", hz: 160, toHz: 980, ms: 280 }],
    hurt: [
      { wave: "sawtooth", hz: 420, toHz: 70, ms: 320, volume: 0.3 },
      { wave: "noise", hz: 1800, toHz: 300, ms: 180, volume: 0.3 },
    ],
    respawned: own([{ wave: "sine", hz: 330, toHz: 660, ms: 140, volume: 0.3 }]),
    checkpoint: own(arpeggio([659, 988], 70)),
    finished: arpeggio([523, 659, 784, 1047], 110),
    stomped: [
      { wave: "square", hz: 190, toHz: 80, ms: 90, volume: 0.35 },
      { wave: "sine", hz: 400, toHz: 1100, ms: 160, afterMs: 50 },
    ],
  },
};
