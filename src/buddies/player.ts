// The way into one player's buddies: a tab's message, a closed tab, another player's letter, or
// the alarm.

import { cleanName } from "../base/names.ts";
import type { Here } from "../wire/buddies.ts";
import type { Book, StoredBook } from "./book.ts";
import type { Letter, Reply } from "./letters.ts";
import { Mail } from "./mail.ts";
import type { Platform } from "./platform.ts";
import { handleRequest } from "./requests.ts";
import { PlayerState } from "./state.ts";
import { type TabSocket, type Tabs, tell } from "./tabs.ts";

export class Player {
  readonly book: Book;
  readonly tabs: Tabs;
  readonly #me: PlayerState;
  readonly #mail: Mail;
  /** So that a slow answer about one name cannot undo the next. */
  #renames = 0;

  constructor(id: string, platform: Platform, stored?: StoredBook) {
    this.#me = new PlayerState(id, platform, stored);
    this.#mail = new Mail(this.#me);
    this.book = this.#me.book;
    this.tabs = this.#me.tabs;
  }

  /** The name behind a personal link. Only someone who uses buddies has one. */
  get card(): string | undefined {
    return this.book.used ? this.#me.name : undefined;
  }

  async receive(socket: TabSocket, data: string | ArrayBuffer): Promise<void> {
    const before = this.#appearance;
    const received = this.tabs.receive(socket, data);
    const message = received instanceof Promise ? await received : received;
    // A bad message closes its tab, which may have been the last.
    if (!message) return this.#announceChange(before);
    this.#expire();
    if (message.type === "hello") {
      tell(socket, { type: "contacts", contacts: this.book.contacts });
      await this.#move(socket, message);
      // Even if nothing has changed, since the replies are how a new tab learns who is online.
      return this.#announce();
    }
    if (message.type === "here") {
      await this.#move(socket, message);
      tell(socket, { type: "done", ref: message.ref });
      return this.#announceChange(before);
    }
    const outcome = await handleRequest(this.#me, this.#mail, socket, message);
    this.#me.commit();
    tell(socket, { type: "done", ref: message.ref, ...outcome });
  }

  closed(socket: TabSocket): Promise<void> {
    const before = this.#appearance;
    this.tabs.forget(socket);
    return this.#announceChange(before);
  }

  /** Never waits for another player, so two who write to each other at once cannot deadlock. */
  hear(letter: Letter): Reply {
    this.#expire();
    return this.#mail.answer(letter);
  }

  /** Retries the changes of standing that have not been delivered. */
  async alarm(): Promise<void> {
    this.#expire();
    await Promise.all(this.book.owed.map((player) => this.#mail.send(player)));
  }

  /** Records a tab's name and room, and asks that room whether the player is really there. */
  async #move(socket: TabSocket, { name = "", room }: Here): Promise<void> {
    const tab = this.tabs.get(socket);
    // Dropped on a change of room: the last room's `public` could give away a private room's code.
    const known = tab?.room === room ? tab?.whereabouts : undefined;
    this.tabs.update(socket, { room, whereabouts: known });
    const renamed = this.#rename(socket, cleanName(name));
    this.#expire();
    const [whereabouts] = await Promise.all([this.#me.locate(room), renamed]);
    // The tab may have moved again meanwhile.
    if (tab?.room === room) this.tabs.update(socket, { whereabouts });
    if (room && whereabouts) this.book.enter(room);
    this.#me.commit();
  }

  /** A name that the owner refuses leaves the one before. */
  async #rename(socket: TabSocket, typed: string): Promise<void> {
    const { tabs } = this;
    const given = tabs.get(socket)?.account?.name;
    const asked = ++this.#renames;
    const unchecked = !given && typed && typed !== tabs.name && this.#me.platform.screen;
    tabs.rename(given ?? ((!unchecked && typed) || tabs.name));
    if (!unchecked) return;
    const answer = await this.#me.screen(socket, "name", typed);
    if ("text" in answer && asked === this.#renames)
      tabs.rename(cleanName(answer.text) || tabs.name);
    this.#expire();
  }

  /** Drops silent tabs and what has expired in the book. The book itself lasts while it is used. */
  #expire(): void {
    const before = this.#appearance;
    const { book } = this;
    this.tabs.sweep();
    if (book.used && this.tabs.online) book.use(this.#me.name);
    book.expire();
    this.#me.commit();
    void this.#announceChange(before);
  }

  /** What buddies see of this player, as text that can be compared. */
  get #appearance(): string {
    return JSON.stringify([this.#me.name, this.tabs.presence, this.tabs.games]);
  }

  async #announceChange(before: string): Promise<void> {
    if (this.#appearance !== before) await this.#announce();
  }

  async #announce(): Promise<void> {
    await Promise.all(this.book.with("buddy").map((player) => this.#mail.send(player)));
  }
}
