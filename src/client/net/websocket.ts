import type { Data } from "../../base/ports.ts";
import type { Dial } from "./connection.ts";

/** As much of a WebSocket as browsers and the `ws` package share. */
export interface WebSocketLike {
  binaryType: string;
  readonly readyState: number;
  send(data: Data): void;
  close(code: number, reason: string): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(
    type: "close",
    listener: (event: { code: number; reason: string }) => void,
  ): void;
}

const OPEN = 1;

export function openWebSocket(url: string): WebSocketLike {
  return new WebSocket(url) as unknown as WebSocketLike;
}

export function dialWebSocket(connect: () => WebSocketLike): Dial {
  return (events) => {
    const socket = connect();
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => events.open());
    socket.addEventListener("message", ({ data }) =>
      events.message(typeof data === "string" ? data : new Uint8Array(data as ArrayBuffer)),
    );
    socket.addEventListener("close", ({ code, reason }) => events.close(code, reason));
    // The close that follows every error handles it, but Node throws if an error has no listener.
    socket.addEventListener("error", () => {});
    return {
      send(data) {
        if (socket.readyState === OPEN) socket.send(data);
      },
      close: (code, reason) => socket.close(code, reason),
    };
  };
}
