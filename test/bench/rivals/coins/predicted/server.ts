import { type Client, defineRoom, defineServer, Room } from "@colyseus/core";
import { Input, move, rules, State, spawn } from "../game.ts";

class Coins extends Room {
  maxClients = 8;
  patchRate = 1000 / 30;
  state = new State();
  inputs = this.defineInput(Input);

  onCreate() {
    this.setFixedTimestep(() => {
      for (const [id, runner] of this.state.runners) {
        for (const input of this.inputs.get(id)) move(runner, input);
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
  }
}

defineServer({ rooms: { coins: defineRoom(Coins) } }).listen(Number(process.env.PORT), "127.0.0.1");
