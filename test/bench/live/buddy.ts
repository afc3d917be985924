import { playerId } from "../../../src/base/player-id.ts";
import { openSocket } from "../../../src/cli/client.ts";
import { Connection } from "../../../src/client/net/connection.ts";
import { dialWebSocket } from "../../../src/client/net/websocket.ts";
import { BUDDY_PROTOCOL } from "../../../src/wire/buddies.ts";

/** The second socket that every open page has, to its player's own object. Resolves once greeted. */
export function openBuddySocket({ origin }, key, room, clock) {
  const url = `${origin.replace("http", "ws")}/api/players/${playerId(key)}/ws`;
  const hello = { type: "hello", protocol: BUDDY_PROTOCOL, key, room };
  return new Promise((resolve, reject) => {
    const dial = dialWebSocket(() => openSocket(url));
    const connection = new Connection(dial, clock, Math.random, {
      opened: () => connection.send(JSON.stringify(hello)),
      message: () => resolve(connection),
      outwaits: () => false,
      lost: () => connection.end("left", "A player's own socket was lost."),
      ended: (_, reason) => reject(new Error(reason)),
    });
    connection.setQuiet(true);
    connection.dial();
  });
}
