import type { Data, Socket } from "../base/ports.ts";
import type { Member } from "../room/people/members.ts";
import type { RoomSocket } from "../room/people/peer.ts";

/** A longer reason makes `close` throw. */
const MAX_REASON_BYTES = 123;

/** A WebSocket that never throws. */
export class EdgeSocket implements Socket {
  constructor(protected readonly ws: WebSocket) {}

  send(data: Data): void {
    try {
      this.ws.send(data);
    } catch {
      // It has closed, and the event that says so is on its way.
    }
  }

  close(code: number, reason: string): void {
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
    try {
      this.ws.close(code, reason.slice(0, read));
    } catch {
      // It was closed already.
    }
  }
}

type Attachment = Pick<Member, "player" | "tab"> & { readonly build: string };

/** A hibernatable WebSocket as a room sees it. */
export class MemberSocket extends EdgeSocket implements RoomSocket {
  readonly #ctx: DurableObjectState;
  readonly #build: string;

  constructor(ws: WebSocket, ctx: DurableObjectState, build: string) {
    super(ws);
    this.#ctx = ctx;
    this.#build = build;
  }

  get attachment(): Attachment | null {
    return this.ws.deserializeAttachment();
  }

  get pingedAt(): number | undefined {
    return this.#ctx.getWebSocketAutoResponseTimestamp(this.ws)?.getTime();
  }

  remember(member: Pick<Member, "player" | "tab">): void {
    this.ws.serializeAttachment({ ...member, build: this.#build } satisfies Attachment);
  }

  override close(code: number, reason: string): void {
    // It stays listed until its peer answers, and a room that wakes must not take it for a member.
    if (this.ws.readyState === WebSocket.OPEN) this.ws.serializeAttachment(null);
    super.close(code, reason);
  }
}
