import { DurableObject } from "cloudflare:workers";
import { type Socket, systemClock } from "../../base/ports.ts";
import { type LinkEvents, Relay } from "../../relay/relay.ts";
import { CLOSE_ABNORMAL, CLOSE_NORMAL, PING, PONG } from "../../wire/messages.ts";
import type { Env, Methods, RelayRpc } from "../bindings.ts";
import { withRoom } from "../calls.ts";
import { EdgeSocket, toData } from "../socket.ts";
import { linkUrl, type RelayName } from "./addresses.ts";

type Attachment = RelayName & { readonly id: number };

/** One relay on Cloudflare. It stores nothing: all that it must know after hibernating is on its sockets. */
export class RelayObject extends DurableObject<Env> implements Methods<RelayRpc> {
  readonly #ids = new WeakMap<WebSocket, number>();
  readonly #relay: Relay;
  /** Whatever makes it dial has also said this. */
  #name: RelayName = { code: "", relay: 0 };

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    const platform = { ...systemClock(Date.now), dial: (events: LinkEvents) => this.#dial(events) };
    const held = ctx.getWebSockets().map((ws) => this.#hold(ws, ws.deserializeAttachment()));
    this.#relay = new Relay(platform, held);
  }

  summon(code: string, relay: number): void {
    this.#name = { code, relay };
    this.#relay.summon();
  }

  override fetch(request: Request): Response {
    const { code, relay, id } = Object.fromEntries(new URL(request.url).searchParams);
    const attachment = { code, relay: Number(relay), id: Number(id) };
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    ours.serializeAttachment(attachment);
    this.#relay.connect(...this.#hold(ours, attachment));
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override webSocketMessage(ws: WebSocket, message: string | ArrayBuffer): void {
    this.#relay.receive(this.#idOf(ws), toData(message));
  }

  override webSocketClose(ws: WebSocket, code: number): void {
    // Without an answer the peer hangs.
    new EdgeSocket(ws, this.ctx).close(CLOSE_NORMAL, "");
    this.#relay.disconnect(this.#idOf(ws), code);
  }

  override webSocketError(ws: WebSocket): void {
    this.webSocketClose(ws, CLOSE_ABNORMAL);
  }

  #hold(ws: WebSocket, attachment: Attachment): [number, EdgeSocket] {
    this.#name = attachment;
    this.#ids.set(ws, attachment.id);
    return [attachment.id, new EdgeSocket(ws, this.ctx)];
  }

  #idOf(ws: WebSocket): number {
    return this.#ids.get(ws) ?? ws.deserializeAttachment().id;
  }

  #dial(events: LinkEvents): Socket {
    const { code, relay } = this.#name;
    let link: EdgeSocket | undefined;
    const opening = withRoom(this.env, code, (room) =>
      room.fetch(linkUrl(relay), { headers: { Upgrade: "websocket" } }),
    )
      .then(({ webSocket: ws, status }) => {
        if (!ws) throw new Error(`The room answered ${status}.`);
        ws.binaryType = "arraybuffer";
        ws.accept();
        link = new EdgeSocket(ws, this.ctx);
        ws.addEventListener("message", ({ data }) => events.message(new Uint8Array(data)));
        ws.addEventListener("close", (event) => events.close(event.code));
        ws.addEventListener("error", () => events.close(CLOSE_ABNORMAL));
        events.open();
      })
      .catch((error) => {
        console.warn({ event: "link-failed", room: code, relay, error: String(error) });
        events.close(CLOSE_ABNORMAL);
      });
    return {
      send: (batch) => link?.send(batch),
      close: (...closing) => void opening.then(() => link?.close(...closing)),
    };
  }
}
