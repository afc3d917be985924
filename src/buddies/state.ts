import { defaultName } from "../base/names.ts";
import type { Screening, Words } from "../base/owner.ts";
import { Book, type StoredBook } from "./book.ts";
import type { Platform } from "./platform.ts";
import { type TabSocket, Tabs, type Whereabouts } from "./tabs.ts";

/** One player's book and tabs. Requests and letters change them, and then call `commit`. */
export class PlayerState {
  readonly book: Book;
  readonly tabs: Tabs;
  /** As JSON: the book as last saved, and the contacts as last sent to the tabs. */
  #saved: string | undefined;
  #shown: string;

  constructor(
    readonly id: string,
    readonly platform: Platform,
    stored: StoredBook | undefined,
  ) {
    this.book = new Book(id, stored, () => platform.clock.now());
    this.tabs = new Tabs(id, platform.clock);
    this.#saved = JSON.stringify(stored);
    this.#shown = JSON.stringify(this.book.contacts);
  }

  get name(): string {
    return this.tabs.name ?? (this.book.name || defaultName({}, this.id));
  }

  /** Saves the book and sends the tabs their contacts, each only if it has changed. */
  commit(): void {
    const { book, platform } = this;
    const { stored, contacts } = book;
    const saved = JSON.stringify(stored);
    if (saved !== this.#saved) {
      if (stored) platform.save(stored);
      else platform.erase();
      this.#saved = saved;
    }
    if (stored) platform.wakeBy(book.dueAt);
    const shown = JSON.stringify(contacts);
    if (shown !== this.#shown) this.tabs.tell({ type: "contacts", contacts });
    this.#shown = shown;
  }

  /** What the owner makes of something that was typed in that tab. */
  async screen(socket: TabSocket, kind: Words["kind"], text: string): Promise<Screening> {
    const player = this.tabs.get(socket)?.account?.id ?? this.id;
    return this.platform.screen?.({ kind, text, player }) ?? { text };
  }

  /** Asks a room whether this player is in it. One that cannot be reached counts as a no. */
  async locate(room: string | undefined, guest?: string): Promise<Whereabouts | undefined> {
    if (!room) return undefined;
    return this.platform.whereabouts(room, this.id, guest).catch((error) => {
      this.platform.failed("buddy-room-unreachable", error);
      return undefined;
    });
  }
}
