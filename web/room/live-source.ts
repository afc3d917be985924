import type { Source } from "./stage/source.ts";
import type { Visit } from "./visit.ts";

/** A room, as its stage knows it. */
export function liveSource({ client, view, showing, frames, command }: Visit): Source {
  return {
    view,
    showing,
    frames,
    level: () => client.play?.ruleset.levelId,
    scene: () => client.scene(),
    player: {
      command,
      steer: (input, drifting) => client.setInput(input, drifting),
    },
  };
}
