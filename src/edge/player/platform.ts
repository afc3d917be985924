import type { Screen } from "../../base/owner.ts";
import { systemClock } from "../../base/ports.ts";
import type { StoredBook } from "../../buddies/book.ts";
import type { Letter, Reply } from "../../buddies/letters.ts";
import type { Platform } from "../../buddies/platform.ts";
import type { Whereabouts } from "../../buddies/tabs.ts";
import type { Env } from "../bindings.ts";
import { withPlayer, withRoom } from "../calls.ts";

/** What src/buddies needs, on Cloudflare: one row, an alarm, and calls to other objects. */
export class PlayerPlatform implements Platform {
  readonly clock = systemClock(() => Date.now());
  readonly #storage: DurableObjectStorage;
  readonly #env: Env;
  #alarmAt: number | null = null;

  constructor(
    storage: DurableObjectStorage,
    env: Env,
    readonly screen: Screen | undefined,
  ) {
    this.#storage = storage;
    this.#env = env;
  }

  async load(): Promise<StoredBook | undefined> {
    const stored = await this.#storage.get<StoredBook>("book");
    if (stored) this.#alarmAt = await this.#storage.getAlarm();
    return stored;
  }

  save(book: StoredBook): void {
    void this.#storage.put("book", book);
  }

  erase(): void {
    this.#alarmAt = null;
    void this.#storage.deleteAll();
  }

  /** Never moves the alarm later: each move is billed as a write, and ringing early is harmless. */
  wakeBy(at: number): void {
    if (this.#alarmAt !== null && this.#alarmAt <= at) return;
    this.#alarmAt = at;
    this.#storage.setAlarm(at).catch((error) => {
      // So that the next call tries again.
      this.#alarmAt = null;
      this.failed("storage-failed", error);
    });
  }

  alarmRang(): void {
    this.#alarmAt = null;
  }

  deliver(letter: Letter): Promise<Reply> {
    return withPlayer(this.#env, letter.to, async (other) => other.hear(letter));
  }

  card(player: string): Promise<string | undefined> {
    return withPlayer(this.#env, player, async (other) => other.card());
  }

  async whereabouts(
    code: string,
    player: string,
    guest?: string,
  ): Promise<Whereabouts | undefined> {
    const found = await withRoom(this.#env, code, async (room) => room.whereabouts(player, guest));
    // Copied, because the object that an RPC returns cannot be put in a socket's attachment.
    return found && { game: found.game, public: found.public, barsGuest: found.barsGuest };
  }

  failed(event: string, error: unknown): void {
    console.error({ event, error: String(error) });
  }
}
