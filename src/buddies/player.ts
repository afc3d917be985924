// One player's buddies, with no platform in it: the events that reach them, and what is saved.

import { cleanName, defaultName } from "../base/names.ts";
import type { Clock } from "../base/ports.ts";
import type { Here } from "../wire/buddies.ts";
import { Book, type StoredBook } from "./book.ts";
import type { Letter, Reply } from "./letters.ts";
import { Post } from "./post.ts";
import { grant } from "./requests.ts";
import { type TabSocket, Tabs, tell, type Whereabouts } from "./tabs.ts";

export interface Platform {
  readonly clock: Clock;
  /** Whatever is sent after this must wait until it is durable. */
  save(book: StoredBook): void;
  /** Deletes the alarm too. */
  erase(): void;
  /** Makes sure that `alarm` is called by then. */
  wakeBy(at: number): void;
  deliver(letter: Letter): Promise<Reply>;
  card(player: string): Promise<string | undefined>;
  /** Nothing, unless the room exists and the player is in it. */
  whereabouts(room: string, player: string): Promise<Whereabouts | undefined>;
  failed(event: string, error: unknown): void;
}

export class Player {
  readonly book: Book;
  readonly tabs: Tabs;
  readonly post: Post = new Post(this);
  #saved: string | undefined;
  #shown: string;

  constructor(
    readonly id: string,
    readonly platform: Platform,
    stored?: StoredBook,
  ) {
    this.book = new Book(id, stored, () => platform.clock.now());
    this.tabs = new Tabs(id, platform.clock);
    this.#saved = JSON.stringify(stored);
    this.#shown = JSON.stringify(this.book.contacts);
  }

  get name(): string {
    return this.tabs.name ?? (this.book.name || defaultName({}, this.id));
  }

  /** The name behind a personal link. Only someone who uses buddies has one. */
  get card(): string | undefined {
    return this.book.used ? this.name : undefined;
  }

  async receive(socket: TabSocket, data: string | ArrayBuffer): Promise<void> {
    const before = this.#appearance;
    const message = this.tabs.receive(socket, data);
    if (!message) return this.#announce(before);
    this.#tidy();
    if (message.type === "hello") {
      tell(socket, { type: "contacts", contacts: this.book.contacts });
      await this.#move(socket, message);
      // Always, since the replies are how a new tab learns who is online.
      return this.#announce();
    }
    if (message.type === "here") {
      await this.#move(socket, message);
      tell(socket, { type: "done", ref: message.ref });
      return this.#announce(before);
    }
    const outcome = await grant(this, socket, message);
    this.commit();
    tell(socket, { type: "done", ref: message.ref, ...outcome });
  }

  closed(socket: TabSocket): Promise<void> {
    const before = this.#appearance;
    this.tabs.forget(socket);
    return this.#announce(before);
  }

  /** Never waits for another object, so two that write to each other cannot deadlock. */
  hear(letter: Letter): Reply {
    this.#tidy();
    return this.post.answer(letter);
  }

  async alarm(): Promise<void> {
    this.#tidy();
    await Promise.all(this.book.owed.map((player) => this.post.send(player)));
  }

  /** Saves and shows whatever has changed. */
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

  async locate(room: string | undefined): Promise<Whereabouts | undefined> {
    if (!room) return undefined;
    return this.platform.whereabouts(room, this.id).catch((error) => {
      this.platform.failed("buddy-room-unreachable", error);
      return undefined;
    });
  }

  async #move(socket: TabSocket, { name = "", room }: Here): Promise<void> {
    const tab = this.tabs.get(socket);
    // One room's publicity must never be lent to the next room's code.
    const known = tab?.room === room ? tab?.whereabouts : undefined;
    this.tabs.update(socket, { name: cleanName(name) || undefined, room, whereabouts: known });
    this.#tidy();
    const whereabouts = await this.locate(room);
    if (tab?.room === room) this.tabs.update(socket, { whereabouts });
  }

  #tidy(): void {
    const before = this.#appearance;
    this.tabs.sweep();
    if (this.book.used && this.tabs.online) this.book.use(this.name);
    this.book.expire();
    this.commit();
    void this.#announce(before);
  }

  /** What buddies see. */
  get #appearance(): string {
    return JSON.stringify([this.name, this.tabs.presence]);
  }

  async #announce(unless?: string): Promise<void> {
    if (this.#appearance === unless) return;
    await Promise.all(this.book.with("buddy").map((player) => this.post.send(player)));
  }
}
