import { RateLimiter } from "../../base/rate.ts";
import { ERROR_LOGS } from "../../room/limits.ts";
import type { Mistake, Ruleset } from "../../sim/define/ruleset.ts";
import { watch } from "../../sim/dev/watch.ts";

type Entry = { readonly event: string; readonly error?: unknown };

/** Writes each entry as one structured line, marked with the room's code. */
export class RoomLog {
  /** Absent until the room has been loaded. */
  code: string | undefined;
  readonly #repeats = new RateLimiter(ERROR_LOGS);
  readonly #development: boolean;
  readonly #mistakes = new Set<string>();

  constructor(development: boolean) {
    this.#development = development;
  }

  /** In development, logs the first mistake that a game makes with each of its fields. */
  watch(ruleset: Ruleset): Ruleset {
    if (!this.#development) return ruleset;
    const once = (event: string) => (mistake: Mistake) => {
      const key = `${mistake.game} ${mistake.kind} ${mistake.field}`;
      if (!this.#mistakes.has(key)) console.warn({ event, ...mistake, room: this.code });
      this.#mistakes.add(key);
    };
    return watch(ruleset, once("game-mistake"), once("game-warning"));
  }

  write<E extends Entry>(entry: E): void {
    const line = { ...entry, room: this.code };
    const { error } = entry;
    if (!("error" in entry)) console.log(line);
    else console.error({ ...line, error: String(error), stack: Object(error).stack });
  }

  /** For what is no exception, but must not be missed. */
  alert<E extends Entry>(entry: E): void {
    console.error({ ...entry, room: this.code });
  }

  /** Rate-limited, for an error that may recur with every write or every socket. */
  sparingly<E extends Entry>(entry: E): void {
    if (this.#repeats.take(Date.now())) this.write(entry);
  }
}
