import type { Geography } from "../../base/names.ts";
import type { Socket } from "../../base/ports.ts";
import { RateLimiter } from "../../base/rate.ts";
import type { Viewer } from "../../replication/broadcast.ts";
import type { Stream } from "../../replication/stream.ts";
import { CLOSE_CODES, type Close, type Role, type ServerMessage } from "../../wire/messages.ts";
import { INPUTS, REQUESTS } from "../limits.ts";
import type { Member } from "./members.ts";

export type Identity = Pick<Member, "player" | "tab">;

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
}

/** One open socket. */
export class Peer implements Viewer {
  readonly inputs = new RateLimiter(INPUTS);
  readonly requests = new RateLimiter(REQUESTS);
  /** Absent until it has said hello. */
  member: Member | undefined;
  /** Absent while it is owed a welcome, or is hidden. */
  stream: Stream | undefined;
  following = 0;
  epoch: number | undefined;
  #role = "";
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

  tell(message: ServerMessage): void {
    this.socket.send(JSON.stringify(message));
  }

  /** Says nothing if the role is as it was. */
  tellRole(role: Role): void {
    const text = JSON.stringify({ type: "role", ...role } satisfies ServerMessage);
    if (text !== this.#role) this.socket.send(text);
    this.#role = text;
  }

  /** Says so once for each stream. */
  tellAsleep(): void {
    if (this.stream && this.stream !== this.#stopped) this.tell({ type: "asleep" });
    this.#stopped = this.stream;
  }

  close({ why, reason }: Refusal): void {
    this.socket.close(CLOSE_CODES[why], reason);
  }
}
