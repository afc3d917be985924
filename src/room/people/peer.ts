import type { Geography } from "../../base/names.ts";
import type { Identification } from "../../base/owner.ts";
import type { Socket } from "../../base/ports.ts";
import { RateLimiter } from "../../base/rate.ts";
import type { Viewer } from "../../replication/broadcast.ts";
import type { Stream } from "../../replication/stream.ts";
import { CLOSE_CODES, type Close, type ServerMessage, type ToldRole } from "../../wire/messages.ts";
import { INPUTS, TEXTS } from "../limits.ts";
import type { Member } from "./members.ts";

/** What a room that has hibernated must know of a socket. */
export type Identity = Pick<Member, "player" | "tab" | "client"> &
  Pick<Peer, "following" | "wantsRoster" | "done">;

export interface RoomSocket extends Socket {
  /** When the platform last answered its ping, of which the room hears nothing. */
  readonly pingedAt?: number | undefined;
  /** Whose it is, as last remembered. It outlives the room's memory, as the socket does. */
  readonly identity?: Identity | undefined;
  remember(identity: Identity): void;
}

export interface Refusal {
  readonly why: Close;
  readonly reason: string;
}

export const UPDATING: Refusal = { why: "updating", reason: "The room is being updated." };

/** What the Worker knows of a socket. */
export interface Origin extends Geography {
  /** The Worker's build, which around a deploy may not be the room's. */
  readonly build?: string | undefined;
  /** The site's, as this socket reached it, with no slash at the end. */
  readonly address?: string | undefined;
  /** Asks the owner whose socket it is, if they have a say. `answer` is called once, in a later turn. */
  readonly identify?:
    | ((token: string | undefined, answer: (it: Identification) => void) => void)
    | undefined;
}

/** One open socket. */
export class Peer implements Viewer {
  readonly inputs = new RateLimiter(INPUTS);
  readonly texts = new RateLimiter(TEXTS);
  /** Absent until it has said hello, and once it has left. */
  member: Member | undefined;
  /** Its name in the ledger. Empty until it has said hello. */
  client = "";
  /** The latest of its requests that it has been told is done, and the latest that is saved. */
  done = 0;
  saved = 0;
  /** Whether it wants the list of who is here. */
  wantsRoster = false;
  /** Absent while it is owed a welcome, or is hidden. */
  stream: Stream | undefined;
  /** While the owner's code is looking at one of its messages, what must come after that. */
  backlog: (() => void)[] | undefined;
  following = 0;
  epoch: number | undefined;
  #role: ToldRole | undefined;
  /** The stream that it has been told is asleep. */
  #stopped: Stream | undefined;

  constructor(
    readonly socket: RoomSocket,
    readonly origin: Origin,
    public heardAt: number,
  ) {}

  get seatId(): number {
    return this.member?.seat ?? 0;
  }

  /** It has no place, and is still open only to hear that its leaving is saved. */
  get hasLeft(): boolean {
    return this.client !== "" && !this.member;
  }

  /** Call after a change to anything in its `Identity`. */
  remember(): void {
    if (!this.member) return;
    const { player, tab, client } = this.member;
    const { following, wantsRoster, done } = this;
    this.socket.remember({ player, tab, client, following, wantsRoster, done });
  }

  tell(message: ServerMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  noteDone(n: number): void {
    this.done = Math.max(this.done, n);
    this.remember();
  }

  tellSaved(n: number): void {
    this.saved = n;
    this.tell({ type: "saved", n });
  }

  /** Says nothing if the role is as it was. */
  tellRole(role: ToldRole): void {
    const told = this.#role;
    this.#role = role;
    const parts = Object.keys(role) as (keyof ToldRole)[];
    if (parts.some((part) => role[part] !== told?.[part])) this.tell({ type: "role", ...role });
  }

  /** Says so once for each stream, and again if they are to ask for news after a while. */
  tellAsleep(askInMs: number | undefined, reason?: string): void {
    const news = this.stream !== this.#stopped || askInMs !== undefined;
    if (this.stream && news) {
      this.tell({ type: "asleep", askInMs, reason });
      // A waiting room has no panel for sleep, and nor may an author's own page.
      if (reason) this.tell({ type: "refused", message: reason });
    }
    this.#stopped = this.stream;
  }

  close({ why, reason }: Refusal): void {
    if (why === "refused") this.tell({ type: "reason", reason });
    this.socket.close(CLOSE_CODES[why], reason);
  }
}
