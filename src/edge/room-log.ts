import { Allowance } from "../room/allowance.ts";
import { ERROR_LOGS } from "../room/limits.ts";

type Entry = { readonly event: string; readonly error?: unknown };

/** One structured line for each entry, marked with the room's code. */
export class RoomLog {
  /** Absent until the room has been read. */
  code: string | undefined;
  readonly #repeats = new Allowance(ERROR_LOGS);

  write<E extends Entry>(entry: E): void {
    const line = { ...entry, room: this.code };
    const { error } = entry;
    if (!("error" in entry)) console.log(line);
    else console.error({ ...line, error: String(error), stack: Object(error).stack });
  }

  /** For what may happen again with every write or every socket. */
  sparingly<E extends Entry>(entry: E): void {
    if (this.#repeats.take(Date.now())) this.write(entry);
  }
}
