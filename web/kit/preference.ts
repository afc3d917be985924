import { signal } from "@preact/signals";
import { recall, remember } from "../storage.ts";

export interface Preference<Option extends string> {
  /** A panel that reads this is drawn again when it changes. */
  readonly value: Option;
  choose(option: Option): void;
}

/** A choice that this browser remembers and the room never hears of. The first is the default. */
export function preference<const Option extends string>(
  name: string,
  options: readonly Option[],
): Preference<Option> {
  const stored = recall(name);
  const chosen = signal(options.find((option) => option === stored) ?? options[0]);
  return {
    get value(): Option {
      return chosen.value;
    },
    choose(option: Option): void {
      chosen.value = option;
      remember(name, option);
    },
  };
}
