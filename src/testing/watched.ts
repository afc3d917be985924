import { describeMistake } from "../sim/define/mistakes.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { watch } from "../sim/dev/watch.ts";

/** Has a game's mistakes thrown at the test, and its warnings printed. */
export function watched(ruleset: Ruleset): Ruleset {
  return watch(
    ruleset,
    (mistake) => {
      throw new Error(describeMistake(mistake));
    },
    (warning) => console.warn(describeMistake(warning)),
  );
}
