import type { Identity, RoomSocket } from "../../room/people/peer.ts";
import { EdgeSocket } from "../socket.ts";

type Attachment = Identity & { readonly build: string };

/** A hibernatable WebSocket as a room sees it. */
export class MemberSocket extends EdgeSocket implements RoomSocket {
  readonly #build: string;

  constructor(ws: WebSocket, ctx: DurableObjectState, build: string) {
    super(ws, ctx);
    this.#build = build;
  }

  get identity(): Attachment | undefined {
    return this.ws.deserializeAttachment() ?? undefined;
  }

  remember(identity: Identity): void {
    this.ws.serializeAttachment({ ...identity, build: this.#build } satisfies Attachment);
  }

  override close(code: number, reason: string): void {
    // It stays listed until its peer answers, and a room that wakes must not take it for a member.
    if (this.ws.readyState === WebSocket.OPEN) this.ws.serializeAttachment(null);
    super.close(code, reason);
  }
}
