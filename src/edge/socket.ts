import type { Member } from "../room/members.ts";
import type { RoomSocket } from "../room/peer.ts";
import type { Data } from "../wire/ports.ts";

/** A longer reason makes `close` throw. */
const MAX_REASON_BYTES = 123;

/** A hibernatable WebSocket as a room sees it. */
export class EdgeSocket implements RoomSocket {
  readonly #ws: WebSocket;

  constructor(ws: WebSocket) {
    this.#ws = ws;
  }

  get member(): Pick<Member, "player" | "tab"> | null {
    return this.#ws.deserializeAttachment();
  }

  remember(member: Pick<Member, "player" | "tab">): void {
    this.#ws.serializeAttachment(member);
  }

  send(data: Data): void {
    try {
      this.#ws.send(data);
    } catch {
      // It has closed, and the event that says so is on its way.
    }
  }

  close(code: number, reason: string): void {
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
    try {
      this.#ws.close(code, reason.slice(0, read));
    } catch {
      // It was closed already.
    }
  }
}
