import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { move, type Pair, rules, State, spawn } from "../game.ts";

class Coins extends Room {
  maxClients = 8;
  patchRate = 1000 / 30;
  state = new State();
  held = new Map<string, Pair>();

  onCreate() {
    this.onMessageBytes(0, ({ sessionId }: Client, [x = 1, y = 1]: Uint8Array) => {
      this.held.set(sessionId, { x: x - 1, y: y - 1 });
    });
    this.setFixedTimestep(() => {
      for (const [id, runner] of this.state.runners) {
        const input = this.held.get(id);
        if (input) move(runner, input);
      }
      rules(this.state);
    }, 60);
  }

  onJoin({ sessionId }: Client) {
    this.state.runners.set(sessionId, spawn());
  }

  onDrop(client: Client) {
    this.allowReconnection(client, 60);
  }

  onLeave({ sessionId }: Client) {
    this.state.runners.delete(sessionId);
    this.held.delete(sessionId);
  }
}

defineServer({ rooms: { coins: defineRoom(Coins) } }).listen(Number(process.env.PORT), "127.0.0.1");
