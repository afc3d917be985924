import type { Role, ServerMessage } from "../../wire/messages.ts";
import { HELLO_MS } from "../limits.ts";
import type { Ledger } from "../requests/ledger.ts";
import type { Member, Members } from "./members.ts";
import { type Origin, Peer, type Refusal, type RoomSocket } from "./peer.ts";
import { Roster } from "./roster.ts";

/** Up to the first, a room's people may all redial at once. Beyond the second, they wait no longer. */
const [SMALL_CROWD, HUGE_CROWD] = [32, 2048];

const RECONNECTED: Refusal = { why: "replaced", reason: "This tab has connected again." };
export const ELSEWHERE: Refusal = {
  why: "replaced",
  reason: "You have opened this room in another tab, or on another device.",
};

/** A room's open sockets, and whose each is. A member has at most one. */
export class Peers {
  readonly roster: Roster;
  readonly #all = new Map<RoomSocket, Peer>();
  /** Those who have yet to say hello, or have left, the oldest first. */
  readonly #strangers = new Set<Peer>();
  readonly #ofMember = new Map<Member, Peer>();
  #asked = 0;

  constructor(readonly members: Members) {
    this.roster = new Roster(members);
  }

  /** Rises when a member changes, or a socket asks to be sent something. */
  get revision(): number {
    return this.members.revision + this.#asked;
  }

  get all(): Iterable<Peer> {
    return this.#all.values();
  }

  get size(): number {
    return this.#all.size;
  }

  /** Whether anyone who came to play is looking. */
  get anyPlaying(): boolean {
    for (const member of this.#ofMember.keys()) {
      if (!member.watching && member.hiddenAt === null) return true;
    }
    return false;
  }

  /** When the oldest stranger will have had long enough to say hello. */
  get helloDueAt(): number {
    const [oldest] = this.#strangers;
    return oldest ? oldest.heardAt + HELLO_MS : Infinity;
  }

  get(socket: RoomSocket): Peer | undefined {
    return this.#all.get(socket);
  }

  of(member: Member): Peer | undefined {
    return this.#ofMember.get(member);
  }

  /** Takes in a new socket. Beyond `maxStrangers`, the one that has waited longest makes way. */
  meet(socket: RoomSocket, origin: Origin, maxStrangers: number, now: number): void {
    const peer = new Peer(socket, origin, now);
    this.#all.set(socket, peer);
    const [oldest] = this.#strangers.add(peer);
    if (this.#strangers.size <= maxStrangers) return;
    this.dismiss(oldest, { why: "retry", reason: "Too many sockets are waiting." });
  }

  /** Takes back a socket that stayed open while the room hibernated. */
  resume(socket: RoomSocket, ledger: Ledger, now: number): void {
    const { identity } = socket;
    const member = identity && this.members.returning(identity.player, identity.tab);
    const peer = new Peer(socket, {}, socket.pingedAt ?? now);
    if (
      identity &&
      member?.tab === identity.tab &&
      member.client === identity.client &&
      identity.done <= ledger.last(member.client)
    ) {
      this.attach(peer, member);
      peer.following = identity.following;
      peer.done = identity.done;
      this.showRoster(peer, identity.wantsRoster);
    } else {
      // Its hello, or a write, was lost with the last instance. On a redial its client sends all again.
      peer.close({ why: "retry", reason: "The room restarted." });
    }
  }

  /** Makes this socket the member's only one. */
  attach(peer: Peer, member: Member): void {
    const old = this.of(member);
    if (old) this.dismiss(old, member.account ? ELSEWHERE : RECONNECTED);
    this.#strangers.delete(peer);
    peer.member = member;
    peer.client = member.client;
    this.members.update(member, { droppedAt: null });
    this.#all.set(peer.socket, peer);
    this.#ofMember.set(member, peer);
  }

  /** Forgets a socket, and starts holding its member's place. */
  drop(peer: Peer): void {
    this.#all.delete(peer.socket);
    this.#strangers.delete(peer);
    this.roster.unsubscribe(peer);
    if (!peer.member) return;
    this.#ofMember.delete(peer.member);
    this.members.hold(peer.member);
  }

  /** Parts a socket from its member, and gives it as long as a stranger has to hang up. */
  release(peer: Peer): void {
    this.drop(peer);
    peer.member = peer.stream = undefined;
    this.#all.set(peer.socket, peer);
    this.#strangers.add(peer);
  }

  dismiss(peer: Peer, refusal: Refusal): void {
    this.drop(peer);
    peer.close(refusal);
  }

  dismissStrangers(now: number): void {
    for (const peer of this.#strangers) {
      if (now < peer.heardAt + HELLO_MS) return;
      this.dismiss(peer, { why: "retry", reason: `No hello came within ${HELLO_MS / 1000} s.` });
    }
  }

  /** Has them sent a welcome and the whole state again. */
  resync(peer: Peer): void {
    peer.stream = undefined;
    this.#asked++;
  }

  /** Starts or stops telling them who is here. */
  showRoster(peer: Peer, open: boolean): void {
    peer.wantsRoster = open;
    if (open) this.roster.subscribe(peer);
    else this.roster.unsubscribe(peer);
    this.#asked++;
  }

  tellAll(message: ServerMessage): void {
    const text = JSON.stringify(message);
    for (const peer of this.#ofMember.values()) peer.socket.send(text);
  }

  /** Tells each member whose role has changed. */
  tellRoles(shared: Pick<Role, "public" | "locked" | "bots" | "skill">): void {
    const { host, size } = this.members;
    // Coarse, since each change is told to everyone.
    const crowd =
      size > SMALL_CROWD ? Math.min(2 ** Math.round(Math.log2(size)), HUGE_CROWD) : undefined;
    for (const [member, peer] of this.#ofMember) {
      const { player, name, watching, account } = member;
      const named = account?.name ? true : undefined;
      peer.tellRole({ player, name, named, host: member === host, watching, crowd, ...shared });
    }
  }
}
