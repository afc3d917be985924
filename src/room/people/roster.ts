import type { Person, ServerMessage } from "../../wire/messages.ts";
import type { Member, Members } from "./members.ts";
import type { Peer } from "./peer.ts";

/**
 * The list of who is here. It goes only to those who have it open, whole at first and then as
 * changes, because telling everyone of every arrival would cost a crowd its size squared.
 */
export class Roster {
  readonly #members: Members;
  /** Whether each has had the whole list. */
  readonly #readers = new Map<Peer, boolean>();
  /** What they were last told, by name. */
  #told = new Map<string, string>();
  /** What that list was made from. Absent while a reader is waiting for the whole of it. */
  #basis: { readonly revision: number; readonly host: Member | undefined } | undefined;

  constructor(members: Members) {
    this.#members = members;
  }

  subscribe(peer: Peer): void {
    this.#readers.set(peer, false);
    this.#basis = undefined;
  }

  unsubscribe(peer: Peer): void {
    this.#readers.delete(peer);
    if (this.#readers.size === 0) this.#told.clear();
  }

  send(): void {
    if (this.#readers.size === 0) return;
    const { revision, host } = this.#members;
    if (this.#basis?.revision === revision && this.#basis.host === host) return;
    this.#basis = { revision, host };
    const people = this.#people();
    const before = this.#told;
    const after = new Map(people.map((person) => [person.name, JSON.stringify(person)]));
    const changed = people.filter(({ name }) => before.get(name) !== after.get(name));
    const gone = [...before.keys()].filter((name) => !after.has(name));
    this.#told = after;

    const changes =
      changed.length + gone.length > 0 && encode({ type: "people", people: changed, gone });
    let whole: string | undefined;
    for (const [peer, current] of this.#readers) {
      if (!current) {
        whole ??= encode({ type: "people", people, gone: "all" });
        peer.socket.send(whole);
        this.#readers.set(peer, true);
      } else if (changes) {
        peer.socket.send(changes);
      }
    }
  }

  #people(): Person[] {
    const { all, host } = this.#members;
    return all.map((member) => ({
      player: member.player,
      name: member.name,
      seat: member.seat,
      host: member === host,
      connected: member.droppedAt === null,
    }));
  }
}

function encode(message: ServerMessage): string {
  return JSON.stringify(message);
}
