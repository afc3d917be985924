// A player's open sockets: who may have one, how fast it may talk, and where it says they are.

import type { Account, Identification, Identify } from "../base/owner.ts";
import { playerId } from "../base/player-id.ts";
import type { Clock, Socket } from "../base/ports.ts";
import { RateLimiter } from "../base/rate.ts";
import { WireError } from "../wire/bits.ts";
import {
  BUDDY_PROTOCOL,
  type BuddyHello,
  type PlayerMessage,
  type Presence,
  type TabMessage,
} from "../wire/buddies.ts";
import {
  CLOSE_RETRY,
  FINAL_CLOSE_CODES,
  type FinalClose,
  MAX_TOKEN_LENGTH,
} from "../wire/messages.ts";
import * as limits from "./limits.ts";
import { parseTabMessage } from "./parse.ts";

/** What a room confirms about a player who is in it. */
export interface Whereabouts {
  /** The game's name. */
  readonly game: string;
  readonly public: boolean;
  /** Whether its host has removed the guest that the room was asked about. */
  readonly barsGuest?: boolean | undefined;
}

/** Kept on the socket, where it survives hibernation, so being online needs no storage. */
export interface Tab {
  readonly version: 1;
  readonly player: string;
  readonly account?: Pick<Account, "id" | "name">;
  heardAt: number;
  /** How many more messages it could send at once, as of `heardAt`. May be a fraction. */
  allowance: number;
  name?: string | undefined;
  room?: string | undefined;
  whereabouts?: Whereabouts | undefined;
}

export interface TabSocket extends Socket {
  /** When the platform last answered its ping, if ever. */
  readonly pingedAt: number | undefined;
  /** Attaches the tab, to be handed to `reopen` after hibernation. */
  keep(tab: Tab | null): void;
}

const NO_HELLO = `Say hello within ${limits.HELLO_MS / 1000} s.`;

export function tell(socket: Socket, message: PlayerMessage): void {
  socket.send(JSON.stringify(message));
}

function hangUp(socket: Socket, why: FinalClose | "retry", reason: string): void {
  if (why === "refused") tell(socket, { type: "reason", reason });
  socket.close(why === "retry" ? CLOSE_RETRY : FINAL_CLOSE_CODES[why], reason);
}

/** For a socket that is found after hibernation with no tab attached: its deadline has been lost. */
export function closeUngreeted(socket: Socket): void {
  hangUp(socket, "retry", NO_HELLO);
}

/** A tab's allowance after one more message, or nothing if that message is one too many. */
function allowanceAfter({ allowance, heardAt }: Tab, now: number): number | undefined {
  const [burst, everyMs] = [limits.MESSAGE_BURST, 1000 / limits.MESSAGES_PER_SECOND];
  // An allowance is the same as a burst that was all spent, and has been refilling for that long.
  const usage = { since: heardAt - allowance * everyMs, count: burst };
  if (!new RateLimiter({ burst, everyMs }, usage).take(now)) return undefined;
  return burst - usage.count + (now - usage.since) / everyMs;
}

interface Ungreeted {
  readonly identify: Identify | undefined;
  /** Whether its hello has come, and is with the owner's code. */
  asking: boolean;
  cancelDeadline(): void;
}

export class Tabs {
  readonly #player: string;
  readonly #clock: Clock;
  readonly #tabs = new Map<TabSocket, Tab>();
  /** Sockets that have not said hello, oldest first. */
  readonly #ungreeted = new Map<TabSocket, Ungreeted>();

  constructor(player: string, clock: Clock) {
    this.#player = player;
    this.#clock = clock;
  }

  get online(): boolean {
    return this.#tabs.size > 0;
  }

  get name(): string | undefined {
    return this.#latestFirst.find(({ name }) => name)?.name;
  }

  get presence(): Presence | null {
    const { room, whereabouts } = this.#latestFirst.find((tab) => tab.whereabouts) ?? {};
    if (!whereabouts) return this.online ? {} : null;
    const { game } = whereabouts;
    return whereabouts.public ? { game, room } : { game };
  }

  /** By code, the game of each room that a tab is in. */
  get games(): Record<string, string | undefined> {
    const inRooms = [...this.#tabs.values()].filter((tab) => tab.whereabouts);
    return Object.fromEntries(inRooms.map(({ room, whereabouts }) => [room, whereabouts?.game]));
  }

  /** A name is the player's, not a tab's: otherwise the next tab to speak would undo a rename. */
  rename(name: string | undefined): void {
    for (const socket of this.#tabs.keys()) this.update(socket, { name });
  }

  get(socket: TabSocket): Tab | undefined {
    return this.#tabs.get(socket);
  }

  open(socket: TabSocket, identify?: Identify): void {
    // The oldest goes, not the newest, or anyone who knew the id could lock its player out.
    if (this.#ungreeted.size >= limits.MAX_UNGREETED) {
      const [oldest] = this.#ungreeted.keys();
      this.#dismiss(oldest, "retry", "Too many sockets are waiting to say hello.");
    }
    const giveUp = (): void => this.#dismiss(socket, "retry", NO_HELLO);
    const cancelDeadline = this.#clock.after(limits.HELLO_MS, giveUp);
    this.#ungreeted.set(socket, { identify, asking: false, cancelDeadline });
  }

  /** For a tab that stayed open while the object hibernated. */
  reopen(socket: TabSocket, tab: Tab): void {
    this.#tabs.set(socket, tab);
  }

  /** Gives the message if it is this player's, well-formed and within the rate. */
  receive(
    socket: TabSocket,
    data: string | ArrayBuffer,
  ): TabMessage | Promise<TabMessage | undefined> | undefined {
    const [ungreeted, tab] = [this.#ungreeted.get(socket), this.#tabs.get(socket)];
    try {
      return ungreeted
        ? this.#first(socket, ungreeted, data)
        : tab && this.#further(socket, tab, data);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      return this.#dismiss(socket, "bad-message", error.message);
    }
  }

  update(socket: TabSocket, change: Partial<Tab>): void {
    const tab = this.#tabs.get(socket);
    if (tab) socket.keep(Object.assign(tab, change));
  }

  forget(socket: TabSocket): void {
    this.#ungreeted.get(socket)?.cancelDeadline();
    this.#ungreeted.delete(socket);
    if (this.#tabs.delete(socket)) socket.keep(null);
  }

  /** Closes silent sockets. It runs only when something else wakes the player: a timer is billed. */
  sweep(): void {
    for (const [socket, { heardAt }] of this.#tabs) {
      if (this.#clock.now() - Math.max(heardAt, socket.pingedAt ?? 0) <= limits.SILENCE_MS)
        continue;
      this.#dismiss(socket, "retry", "Nothing has been heard from this tab.");
    }
  }

  tell(message: PlayerMessage): void {
    for (const socket of this.#tabs.keys()) tell(socket, message);
  }

  #first(
    socket: TabSocket,
    ungreeted: Ungreeted,
    data: string | ArrayBuffer,
  ): ReturnType<Tabs["receive"]> {
    if (ungreeted.asking) throw new WireError("Wait for the answer to the hello.");
    const hello = parseTabMessage(data, limits.MAX_MESSAGE_BYTES + MAX_TOKEN_LENGTH);
    if (hello.type !== "hello") throw new WireError("Say hello first.");
    if (hello.protocol !== BUDDY_PROTOCOL) {
      return this.#dismiss(socket, "outdated", "This page is out of date. Reload it.");
    }
    if (!ungreeted.identify) return this.#greet(socket, hello, {});
    ungreeted.asking = true;
    return ungreeted.identify(hello.token).then((who) => this.#greet(socket, hello, who));
  }

  #further(socket: TabSocket, tab: Tab, data: string | ArrayBuffer): TabMessage {
    const now = this.#clock.now();
    const allowance = allowanceAfter(tab, now);
    if (allowance === undefined) {
      throw new WireError(`A socket may send ${limits.MESSAGES_PER_SECOND} messages a second.`);
    }
    const message = parseTabMessage(data, limits.MAX_MESSAGE_BYTES);
    if (message.type === "hello") throw new WireError("Say hello only once.");
    this.update(socket, { allowance, heardAt: now });
    return message;
  }

  /** Only this player's hello makes a tab of a socket. Any other closes it. */
  #greet(socket: TabSocket, hello: BuddyHello, who: Identification): BuddyHello | undefined {
    // It may have closed while the owner's code was running.
    if (!this.#ungreeted.has(socket)) return undefined;
    if ("refuse" in who) return this.#dismiss(socket, who.fault ? "retry" : "refused", who.refuse);
    const { account } = who;
    const player = playerId(hello.key, account);
    if (player !== this.#player) {
      tell(socket, { type: "you", player });
      return this.#dismiss(socket, "retry", "That key's socket is under its own id.");
    }
    this.forget(socket);
    if (this.#tabs.size >= limits.MAX_TABS) {
      const [[quietest]] = [...this.#tabs].sort(([, a], [, b]) => a.heardAt - b.heardAt);
      this.#dismiss(quietest, "replaced", `Buddies work in ${limits.MAX_TABS} tabs at once.`);
    }
    const tab: Tab = {
      version: 1,
      player,
      heardAt: this.#clock.now(),
      allowance: limits.MESSAGE_BURST,
      ...(account && { account: { id: account.id, name: account.name } }),
    };
    this.#tabs.set(socket, tab);
    socket.keep(tab);
    return hello;
  }

  #dismiss(socket: TabSocket, why: FinalClose | "retry", reason: string): undefined {
    this.forget(socket);
    hangUp(socket, why, reason);
  }

  get #latestFirst(): Tab[] {
    return [...this.#tabs.values()].sort((a, b) => b.heardAt - a.heardAt);
  }
}
