import {
  CLOSE_RETRY,
  FINAL_CLOSE_CODES,
  type FinalClose,
  type Role,
  type ServerMessage,
} from "../wire/messages.ts";
import type { Socket } from "../wire/ports.ts";
import type { Member } from "./members.ts";
import type { Place } from "./names.ts";
import type { Stream } from "./stream.ts";

export interface RoomSocket extends Socket {
  /** Keeps with the socket whose it is, for a room that wakes from hibernation with it attached. */
  remember(member: Pick<Member, "player" | "tab">): void;
}

/** One open socket. */
export class Peer {
  /** Absent until it has said hello. */
  member: Member | undefined;
  /** Absent while it is owed a welcome, or is hidden. */
  stream: Stream | undefined;
  following = 0;
  /** Of its latest stream. */
  epoch: number | undefined;
  #role = "";
  /** The stream that it knows to have stopped. */
  #stopped: Stream | undefined;

  constructor(
    readonly socket: RoomSocket,
    readonly place: Place,
    public heardAt: number,
  ) {}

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

  close(why: FinalClose | "retry", reason: string): void {
    this.socket.close(why === "retry" ? CLOSE_RETRY : FINAL_CLOSE_CODES[why], reason);
  }
}
