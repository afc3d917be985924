import type { Data, Socket } from "../base/ports.ts";

/** A longer reason makes `close` throw. */
const MAX_REASON_BYTES = 123;

export function toData(message: string | ArrayBuffer): Data {
  return typeof message === "string" ? message : new Uint8Array(message);
}

/** A hibernatable WebSocket that never throws. */
export class EdgeSocket implements Socket {
  readonly #ctx: DurableObjectState;

  constructor(
    protected readonly ws: WebSocket,
    ctx: DurableObjectState,
  ) {
    this.#ctx = ctx;
  }

  get pingedAt(): number | undefined {
    return this.#ctx.getWebSocketAutoResponseTimestamp(this.ws)?.getTime();
  }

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
