import { DurableObject } from "cloudflare:workers";
import { systemClock } from "../../base/ports.ts";
import type { StoredBook } from "../../buddies/book.ts";
import type { Letter, Reply } from "../../buddies/letters.ts";
import { type Platform, Player } from "../../buddies/player.ts";
import { hangUp, NO_HELLO, type Tab, type TabSocket } from "../../buddies/tabs.ts";
import { CLOSE_NORMAL, PING, PONG } from "../../wire/messages.ts";
import type { Env, PlayerRpc } from "../bindings.ts";
import { withPlayer, withRoom } from "../calls.ts";
import { EdgeSocket } from "../socket.ts";

/** One player on Cloudflare: hands them sockets, storage and an alarm, and holds no rules. */
export class PlayerObject extends DurableObject<Env> implements PlayerRpc {
  readonly #sockets = new WeakMap<WebSocket, TabSocket>();
  /** Absent until something says whose object this is. */
  #player: Player | undefined;
  #alarmAt: number | null = null;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    ctx.blockConcurrencyWhile(async () => {
      const stored = await ctx.storage.get<StoredBook>("book");
      if (stored) {
        this.#alarmAt = await ctx.storage.getAlarm();
        this.#player = new Player(stored.player, this.#platform(), stored);
      }
      for (const ws of ctx.getWebSockets()) {
        const socket = this.#socket(ws);
        if (!ws.deserializeAttachment()) hangUp(socket, "retry", NO_HELLO);
      }
    });
  }

  hear(letter: Letter): Reply {
    return this.#as(letter.to).hear(letter);
  }

  card(): string | undefined {
    return this.#player?.card;
  }

  /** The Worker puts the player's id in the path. */
  override fetch(request: Request): Response {
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    this.#as(new URL(request.url).pathname.slice(1)).tabs.open(this.#socket(ours));
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override async webSocketMessage(ws: WebSocket, message: string | ArrayBuffer): Promise<void> {
    const socket = this.#socket(ws);
    await this.#player?.receive(socket, message);
  }

  override async webSocketClose(ws: WebSocket): Promise<void> {
    const socket = this.#socket(ws);
    const announced = this.#player?.closed(socket);
    // Without an answer the peer hangs.
    socket.close(CLOSE_NORMAL, "");
    await announced;
  }

  override webSocketError(ws: WebSocket): Promise<void> {
    return this.webSocketClose(ws);
  }

  override async alarm(): Promise<void> {
    this.#alarmAt = null;
    await this.#player?.alarm();
  }

  #as(id: string): Player {
    this.#player ??= new Player(id, this.#platform());
    return this.#player;
  }

  /** A socket that is new to this instance but carries a tab has come through hibernation. */
  #socket(ws: WebSocket): TabSocket {
    const known = this.#sockets.get(ws);
    if (known) return known;
    const { ctx } = this;
    const edge = new EdgeSocket(ws);
    const socket: TabSocket = {
      send: (data) => edge.send(data),
      close: (code, reason) => edge.close(code, reason),
      keep: (tab) => ws.serializeAttachment(tab),
      get pingedAt(): number {
        return ctx.getWebSocketAutoResponseTimestamp(ws)?.getTime() ?? 0;
      },
    };
    this.#sockets.set(ws, socket);
    const tab: Tab | null = ws.deserializeAttachment();
    if (tab) this.#as(tab.player).tabs.reopen(socket, tab);
    return socket;
  }

  #platform(): Platform {
    const { env } = this;
    const { storage } = this.ctx;
    return {
      clock: systemClock(() => Date.now()),
      save: (book) => void storage.put("book", book),
      erase: () => {
        this.#alarmAt = null;
        void storage.deleteAll();
      },
      // Only ever moved earlier: each move is a row written, and an early alarm just sets the next.
      wakeBy: (at) => {
        if (this.#alarmAt !== null && this.#alarmAt <= at) return;
        this.#alarmAt = at;
        void storage.setAlarm(at);
      },
      deliver: (letter) => withPlayer(env, letter.to, async (other) => other.hear(letter)),
      card: (player) => withPlayer(env, player, async (other) => other.card()),
      whereabouts: (code, player) =>
        withRoom(env, code, async (room) => {
          const found = await room.whereabouts(player);
          // Copied, because what a call returns cannot be kept on a socket.
          return found && { game: found.game, public: found.public };
        }),
      failed: (event, error) => console.error({ event, error: String(error) }),
    };
  }
}
