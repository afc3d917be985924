import type { Mistake, Pairing, Ruleset } from "../define/ruleset.ts";
import { watchMaths } from "./inexact.ts";
import { checkSettings } from "./settings.ts";
import { problemWith, problemWithItem } from "./values.ts";

type Listener = (mistake: Mistake) => void;

/** Turns on the checks that development and tests have, and a deployed room does without. */
export function watch(ruleset: Ruleset, onMistake: Listener, onWarning: Listener): Ruleset {
  ruleset.onMistake = onMistake;
  ruleset.onWarning = onWarning;
  ruleset.valueChecks = { problemWith, problemWithItem };
  ruleset.pairings = ruleset.pairings.map((pairing) => watchTouch(ruleset, pairing));
  checkSettings(ruleset);
  return ruleset;
}

function watchTouch(ruleset: Ruleset, pairing: Pairing): Pairing {
  const { first, second, touch } = pairing;
  const onClients = [first, second].includes(ruleset.avatar) || (first.knownAt && second.knownAt);
  if (!onClients) return pairing;
  const hook = `the \`touch\` of ${first.name} and ${second.name}`;
  return {
    ...pairing,
    touch: (a, b, world) =>
      watchMaths({ ruleset, tick: world.tick }, hook, () => touch(a, b, world)),
  };
}
