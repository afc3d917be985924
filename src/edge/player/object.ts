import { DurableObject } from "cloudflare:workers";
import type { Letter, Reply } from "../../buddies/letters.ts";
import { Player } from "../../buddies/player.ts";
import { closeUngreeted } from "../../buddies/tabs.ts";
import { CLOSE_NORMAL, PING, PONG } from "../../wire/messages.ts";
import type { Env, Methods, PlayerRpc } from "../bindings.ts";
import { type Doors, identifier, screener } from "../doors.ts";
import { asSeen } from "../upgrade.ts";
import { PlayerPlatform } from "./platform.ts";
import { PlayerSocket } from "./socket.ts";

/** One player on Cloudflare. It turns the platform's events into calls on src/buddies. */
export class PlayerObject extends DurableObject<Env> implements Methods<PlayerRpc> {
  readonly #platform: PlayerPlatform;
  readonly #sockets = new WeakMap<WebSocket, PlayerSocket>();
  /** Absent until the stored book, a socket or a letter says whose object this is. */
  #player: Player | undefined;
  readonly #doors: Doors<unknown>;

  constructor(ctx: DurableObjectState, env: Env, doors: Doors<unknown>) {
    super(ctx, env);
    this.#doors = doors;
    this.#platform = new PlayerPlatform(ctx.storage, env, screener(doors, env));
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    ctx.blockConcurrencyWhile(async () => {
      const stored = await this.#platform.load();
      if (stored) this.#player = new Player(stored.player, this.#platform, stored);
      for (const ws of ctx.getWebSockets()) {
        const socket = this.#socket(ws);
        if (!socket.attachment) closeUngreeted(socket);
      }
    });
  }

  hear(letter: Letter): Reply {
    return this.#playerFor(letter.to).hear(letter);
  }

  card(): string | undefined {
    return this.#player?.card;
  }

  /** The Worker puts the player's id in the path. */
  override fetch(request: Request): Response {
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    const { tabs } = this.#playerFor(new URL(request.url).pathname.slice(1));
    tabs.open(this.#socket(ours), identifier(this.#doors, asSeen(request), this.env));
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override async webSocketMessage(ws: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const socket = this.#socket(ws);
    await this.#player?.receive(socket, message);
  }

  override async webSocketClose(ws: WebSocket): Promise<void> {
    const socket = this.#socket(ws);
    const announced = this.#player?.closed(socket);
    // The other end hangs until its close is answered.
    socket.close(CLOSE_NORMAL, "");
    await announced;
  }

  override webSocketError(ws: WebSocket): Promise<void> {
    return this.webSocketClose(ws);
  }

  override async alarm(): Promise<void> {
    this.#platform.alarmRang();
    await this.#player?.alarm();
  }

  #playerFor(id: string): Player {
    this.#player ??= new Player(id, this.#platform);
    return this.#player;
  }

  /** A socket that is new to this instance but has an attachment has come through hibernation. */
  #socket(ws: WebSocket): PlayerSocket {
    const known = this.#sockets.get(ws);
    if (known) return known;
    const socket = new PlayerSocket(ws, this.ctx);
    this.#sockets.set(ws, socket);
    const tab = socket.attachment;
    if (tab) this.#playerFor(tab.player).tabs.reopen(socket, tab);
    return socket;
  }
}
