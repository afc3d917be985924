import { openWebSocket } from "../src/client/net/websocket.ts";
import { Server, type ServerOptions } from "../src/client/server.ts";
import { TAB } from "../src/client/tab.ts";

/** The same object as `lobby` gives any other page. */
export let server: Server;

/** Call before anything is shown. With no `build`, the page is known by its wire and its fields. */
export function findServer({
  address,
  ...options
}: { readonly address: string } & Omit<ServerOptions, "open" | "tab">): void {
  server = new Server(address, { ...options, open: openWebSocket, tab: TAB });
}
