import { computed } from "@preact/signals";
import { recall, remember } from "../storage.ts";

export interface Preference<Option extends string> {
  /** A panel that reads this is drawn again when it changes, in any tab. */
  readonly value: Option;
  choose(option: Option): void;
}

/** A choice that this browser remembers and the room never hears of. The first is the default. */
export function preference<const Option extends string>(
  name: string,
  options: readonly Option[],
): Preference<Option> {
  // Set apart, or a game's "name" or "key" would overwrite the page's. Version 0.1.0 had no prefix.
  const own = `preference.${name}`;
  const chosen = computed(() => {
    const stored = recall(own) ?? recall(name);
    return options.find((option) => option === stored) ?? options[0];
  });
  return {
    get value(): Option {
      return chosen.value;
    },
    choose(option: Option): void {
      remember(own, option);
    },
  };
}
