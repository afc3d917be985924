import * as v from "valibot";
import { RateLimiter, RateLimiters } from "../../base/rate.ts";
import type { Role, ServerMessage } from "../../wire/messages.ts";
import { CHANGES, FULL_STATES, HELLO_MS, MAX_BARRED, ORDERS } from "../limits.ts";
import { Chat } from "./chat.ts";
import { type Member, Members } from "./members.ts";
import type { Peer, RoomSocket } from "./peer.ts";
import { Roster } from "./roster.ts";

/** Whatever changes this format must raise the version and keep reading the old one. */
const savedGroup = v.object({
  version: v.literal(1),
  chat: v.array(
    v.object({ id: v.number(), player: v.string(), name: v.string(), text: v.string() }),
  ),
  barred: v.array(v.string()),
});

export type SavedGroup = v.InferOutput<typeof savedGroup>;

interface GroupPlatform {
  now(): number;
  saveGroup(group: SavedGroup): void;
}

/** A room's people, their sockets and their talk: the part that lasts from one game to the next. */
export class Group {
  readonly members: Members;
  readonly roster: Roster;
  readonly peers = new Map<RoomSocket, Peer>();
  readonly fullStates = new RateLimiters<Member>(FULL_STATES);
  readonly changes = new RateLimiters<Member>(CHANGES);
  readonly orders = new RateLimiter(ORDERS);
  readonly #platform: GroupPlatform;
  /** Those who have yet to say hello, the oldest first. */
  readonly #strangers = new Set<Peer>();
  readonly #peerOf = new Map<Member, Peer>();
  readonly #chat: Chat;
  /** Players whom a host has removed. */
  #barred: string[];

  constructor(platform: GroupPlatform, members: readonly Member[], stored: unknown) {
    // Old chat is not worth keeping a room shut for.
    const saved = v.is(savedGroup, stored) ? stored : undefined;
    this.#platform = platform;
    this.members = new Members(() => platform.now(), members);
    this.roster = new Roster(this.members);
    this.#chat = new Chat(saved?.chat);
    this.#barred = saved?.barred ?? [];
  }

  /** Whether anyone who came to play is looking. */
  get attended(): boolean {
    for (const member of this.#peerOf.keys()) {
      if (!member.watching && member.hiddenAt === null) return true;
    }
    return false;
  }

  /** When the next socket will have had long enough to say hello. */
  get helloDueAt(): number {
    const [oldest] = this.#strangers;
    return oldest ? oldest.heardAt + HELLO_MS : Infinity;
  }

  /** Takes in a new socket. Beyond `most` that have not said hello, the oldest makes way. */
  meet(peer: Peer, most: number): void {
    this.peers.set(peer.socket, peer);
    const [oldest] = this.#strangers.add(peer);
    if (this.#strangers.size > most) this.dismiss(oldest, "retry", "Too many sockets are waiting.");
  }

  dismissStrangers(now: number): void {
    for (const peer of this.#strangers) {
      if (now < peer.heardAt + HELLO_MS) return;
      this.dismiss(peer, "retry", `No hello came within ${HELLO_MS / 1000} s.`);
    }
  }

  peerOf(member: Member): Peer | undefined {
    return this.#peerOf.get(member);
  }

  /** Makes this socket the member's only one. */
  attach(peer: Peer, member: Member): void {
    const old = this.#peerOf.get(member);
    if (old) this.dismiss(old, "replaced", "This tab has connected again.");
    this.#strangers.delete(peer);
    peer.member = member;
    member.droppedAt = null;
    this.peers.set(peer.socket, peer);
    this.#peerOf.set(member, peer);
  }

  /** Forgets a socket, and starts holding its member's place. */
  drop(peer: Peer): void {
    this.peers.delete(peer.socket);
    this.#strangers.delete(peer);
    this.roster.unsubscribe(peer);
    if (!peer.member) return;
    this.#peerOf.delete(peer.member);
    this.members.hold(peer.member);
  }

  dismiss(peer: Peer, ...why: Parameters<Peer["close"]>): void {
    this.drop(peer);
    peer.close(...why);
  }

  /** Tells each member whose role has changed. */
  tellRoles(shared: Pick<Role, "public" | "bots" | "skill">): void {
    const { host } = this.members;
    for (const [member, peer] of this.#peerOf) {
      const { player, name, watching } = member;
      peer.tellRole({ player, name, host: member === host, watching, ...shared });
    }
  }

  /** Returns a reason if it is refused. */
  say(member: Member, typed: string): string | undefined {
    const line = this.#chat.add(member, typed, this.#platform.now());
    if (typeof line === "string") return line;
    const text = JSON.stringify({ type: "chat", line } satisfies ServerMessage);
    for (const peer of this.#peerOf.values()) peer.socket.send(text);
    this.#save();
    return undefined;
  }

  recap(peer: Peer): void {
    const { lines } = this.#chat;
    if (lines.length > 0) peer.tell({ type: "recap", lines });
  }

  bar(player: string): void {
    this.#barred = [...this.#barred.slice(1 - MAX_BARRED), player];
    this.#save();
  }

  bars(player: string): boolean {
    return this.#barred.includes(player);
  }

  #save(): void {
    this.#platform.saveGroup({ version: 1, chat: [...this.#chat.lines], barred: this.#barred });
  }
}
