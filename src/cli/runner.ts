import type { Client } from "../client/client.ts";
import { joined } from "../client/connect.ts";
import { Server } from "../client/server.ts";
import type { Game } from "../sim/define/game.ts";
import type { Random } from "../sim/maths/random.ts";
import { randomValues } from "../testing/scripted.ts";
import { openSocket } from "./client.ts";

const CHANGE_MS = 1000 / 3;

export interface Arrival {
  readonly at: number;
  readonly tick: number;
}

/** One simulated player: the real client, with keys pressed at random and its frames timed. */
export class Runner {
  client: Client | undefined;
  joinMs = 0;
  /** That have opened. A redial that fails is no further drop. */
  sockets = 0;
  readonly arrivals: Arrival[] = [];
  #timer: NodeJS.Timeout | undefined;

  async join(link: string, games: readonly Game[], random: Random): Promise<void> {
    const began = performance.now();
    const open = (url: string): ReturnType<typeof openSocket> => {
      const socket = openSocket(url);
      socket.addEventListener("open", () => this.sockets++);
      socket.addEventListener("message", ({ data }) => {
        const at = performance.now();
        // After the client's own listener, which is added later, has applied the frame.
        queueMicrotask(() => {
          const tick = this.client?.play?.confirmed.tick;
          if (typeof data !== "string" && tick !== undefined) this.arrivals.push({ at, tick });
        });
      });
      return socket;
    };
    const client = await joined(new Server(link, { open }).join(link, { games }));
    this.client = client;
    this.joinMs = performance.now() - began;
    this.#timer = setInterval(() => {
      if (client.play) client.setInput(randomValues(client.play.ruleset.input, random));
    }, CHANGE_MS * random.between(0.9, 1.1));
  }

  /** Starts a match whenever its host could. */
  keepPlaying(): void {
    if (this.client?.role?.host && this.client.play?.confirmed.lifecycle.$startable)
      this.client.start();
  }

  traffic(): number[] {
    const { up, down } = this.client?.connection ?? {};
    return [down?.bytes ?? 0, down?.messages ?? 0, up?.bytes ?? 0, up?.messages ?? 0];
  }

  stop(): void {
    clearInterval(this.#timer);
    this.client?.leave();
  }
}
