import type { Tab, TabSocket } from "../../buddies/tabs.ts";
import { EdgeSocket } from "../socket.ts";

/** A hibernatable WebSocket as a player's tabs see it. */
export class PlayerSocket extends EdgeSocket implements TabSocket {
  get attachment(): Tab | null {
    return this.ws.deserializeAttachment();
  }

  keep(tab: Tab | null): void {
    this.ws.serializeAttachment(tab);
  }
}
