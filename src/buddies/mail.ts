// Sends a player's letters and answers those of others.

import type { Standing } from "../wire/buddies.ts";
import { fitting, type Letter, type Note, type Reply } from "./letters.ts";
import { INVITATION_MS, MAX_REQUESTS } from "./limits.ts";
import type { PlayerState } from "./state.ts";

export const NOT_A_BUDDY = "They are not your buddy.";

export class Mail {
  readonly #me: PlayerState;
  /** By reader, the last letter in line. They go one at a time, so none overtakes another. */
  readonly #queues = new Map<string, Promise<Reply | undefined>>();
  /** Readers with a letter queued. It is written when its turn comes, so one is enough. */
  readonly #waiting = new Set<string>();
  /** Readers whose own letter has come in since ours went out, and may be newer than their reply. */
  readonly #crossed = new Set<string>();

  constructor(me: PlayerState) {
    this.#me = me;
  }

  /** Resolves to nothing if the call fails. The alarm then retries any change of standing. */
  send(to: string, note?: Note): Promise<Reply | undefined> {
    const last = this.#queues.get(to);
    if (last && !note && this.#waiting.has(to)) return last;
    this.#waiting.add(to);
    const sent = Promise.resolve(last)
      .then(() => {
        this.#waiting.delete(to);
        return this.#exchange(to, note);
      })
      .finally(() => {
        if (this.#queues.get(to) !== sent) return;
        this.#queues.delete(to);
        this.#crossed.delete(to);
      });
    this.#queues.set(to, sent);
    return sent;
  }

  answer(letter: Letter): Reply {
    const { book } = this.#me;
    const { from, note } = letter;
    if (this.#queues.has(from)) this.#crossed.add(from);
    const mine = book.standing(from);
    const asking = letter.standing === "outgoing" && (mine === "none" || mine === "blocked");
    const refusal = asking ? this.#cannotBeAsked(from) : undefined;
    if (refusal) return { standing: "none", name: "", presence: null, refusal };
    // To someone blocked, a request looks like any other that is never answered.
    if (asking && mine === "blocked") return { ...this.#about(from), standing: "incoming" };

    this.#learn(from, letter, true);
    const unwanted = note && this.#take(from, note);
    this.#me.commit();
    return { ...this.#about(from), refusal: unwanted };
  }

  async #exchange(to: string, note: Note | undefined): Promise<Reply | undefined> {
    const { book, platform, id } = this.#me;
    const entry = book.get(to);
    if (!entry) return undefined;
    this.#me.commit();
    this.#crossed.delete(to);
    const letter = { from: id, to, ...this.#about(to), note };
    const reply = await platform.deliver(letter).catch((error) => {
      platform.failed("buddy-unreachable", error);
      return undefined;
    });
    const stale = book.get(to) !== entry;
    // Our standing changed while the letter was out, so they must be told again.
    if (stale) book.decide(to, book.standing(to));
    else if (reply) {
      this.#learn(to, reply, !this.#crossed.has(to));
      book.settle(to);
    }
    this.#me.commit();
    // A new buddy has not been told our presence yet.
    const befriended = letter.standing !== "buddy" && book.standing(to) === "buddy";
    if (reply && (stale || befriended)) void this.send(to);
    return reply;
  }

  /** What this reader may know of us. */
  #about(reader: string): Reply {
    const { book, tabs, name } = this.#me;
    const mine: Standing = book.standing(reader);
    const room = book.get(reader)?.invitedTo;
    const game = room && tabs.games[room];
    return {
      standing: mine === "blocked" ? "none" : mine,
      name,
      presence: mine === "buddy" ? tabs.presence : null,
      inviting: room === undefined ? undefined : game === undefined ? null : { room, game },
    };
  }

  /** Takes in a letter or a reply. All but its standing counts only if it is their `latest`. */
  #learn(player: string, { standing, name, presence, inviting }: Reply, latest: boolean): void {
    const { book, tabs } = this.#me;
    book.set(player, fitting(book.standing(player), standing));
    const entry = book.get(player);
    if (!entry || entry.standing === "blocked" || !latest) return;
    entry.name = name || entry.name;
    if (entry.standing === "buddy") tabs.tell({ type: "presence", player, presence });
    const { invitation } = entry;
    if (!invitation || inviting === undefined) return;
    // Suspended and not dropped, since they may only be reloading their page.
    invitation.suspended = inviting?.room !== invitation.room;
    if (inviting && !invitation.suspended) invitation.game = inviting.game;
  }

  #cannotBeAsked(by: string): string | undefined {
    const { book, tabs } = this.#me;
    // Their request has been turned down, and word of that has not reached them yet.
    if (book.get(by)?.standing === "none") return "They did not accept your request.";
    // Otherwise anyone could fill storage with requests to made-up ids.
    if (!book.used && !tabs.online) return "They are not online, and have no personal link.";
    if (book.with("incoming").length < MAX_REQUESTS) return undefined;
    return `They already have ${MAX_REQUESTS} requests waiting.`;
  }

  /** Stores a message or an invitation, or returns why it is refused. */
  #take(from: string, note: Note): string | undefined {
    const { book, tabs, platform } = this.#me;
    const entry = book.get(from);
    if (entry?.standing !== "buddy") return NOT_A_BUDDY;
    if (note.type === "message") {
      if (!book.holds(from, note.id) && !book.hasRoomFor(from)) {
        return "They have too many unread messages. Send it once they have caught up.";
      }
      book.write(from, note.id, note.text, false);
      return undefined;
    }
    if (!tabs.online) return "They are not online.";
    const { id, game, room } = note;
    if (room in tabs.games) return "They are already in this room.";
    entry.invitation = { id, game, room, until: platform.clock.now() + INVITATION_MS };
    return undefined;
  }
}
