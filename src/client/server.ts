import { type Clock, systemClock } from "../base/ports.ts";
import { CODE_RULE, normalCode } from "../base/room-code.ts";
import { randomToken } from "../base/token.ts";
import type { Types } from "../sim/define/types.ts";
import type { GameSummary, Naming, PublicRoom, RoomLink, RoomStatus } from "../wire/api.ts";
import { linkedCode } from "../wire/links.ts";
import type { GameChoice } from "../wire/messages.ts";
import type { ReplayListing } from "../wire/replays.ts";
import { WIRE } from "../wire/version.ts";
import { followTab, storedKey } from "./browser.ts";
import { Client } from "./client.ts";
import { finderOf } from "./loader.ts";
import { ask, baseOf, type Call, socketUrl } from "./net/http.ts";
import { lagged } from "./net/lag.ts";
import { Refusal } from "./net/refusal.ts";
import { readToken } from "./net/token.ts";
import { dialWebSocket, type WebSocketLike } from "./net/websocket.ts";
import type { ClientOptions } from "./options.ts";
import type { Headless, JoinOptions, Lobby, LobbyOptions, QuickChoice } from "./surface.ts";
import { TAB, type Tab } from "./tab.ts";

/** Why a socket may be refused that a browser does not tell, and that no redial would show. */
const TELLING = ["unknown-room", "over-quota", "foreign-origin", "bad-config"];

export interface ServerOptions extends Omit<LobbyOptions, "key"> {
  readonly key?: string | (() => string) | undefined;
  open(url: string): WebSocketLike;
  /** The browser tab that the player is in, if any. */
  readonly tab?: Tab | undefined;
  /** That of a page which is deployed with the server. Any other is known by its wire and fields. */
  readonly build?: string | undefined;
}

export type PageOptions = Pick<ClientOptions, "reloaded" | "onCorrection">;

/** A server as one player sees it: its HTTP routes, and the way into its rooms. */
export class Server implements Lobby {
  readonly address: string;
  readonly clock: Clock = systemClock(() => performance.now());
  /** Held only in memory, so that a duplicated tab is a second player. */
  readonly #tabId = randomToken();
  readonly #passingKey = randomToken();

  constructor(
    address: string,
    readonly options: ServerOptions,
  ) {
    this.address = baseOf(address, TAB?.document.baseURI);
  }

  get key(): string {
    const { key, tab } = this.options;
    if (typeof key === "function") return key();
    return key ?? (tab ? storedKey(tab) : this.#passingKey);
  }

  link(code: string): string {
    return `${this.address}/r/${code}`;
  }

  ask<T>(path: string, call?: Call): Promise<T> {
    return ask(this.address, path, call);
  }

  async games(): Promise<GameSummary[]> {
    return (await this.ask<{ games: GameSummary[] }>("/api/games")).games;
  }

  async rooms(game?: string): Promise<PublicRoom[]> {
    const query = game ? `?${new URLSearchParams({ game })}` : "";
    return (await this.ask<{ rooms: PublicRoom[] }>(`/api/rooms${query}`)).rooms;
  }

  async room(room: string): Promise<RoomStatus> {
    return this.askAsPlayer(`/api/rooms/${codeIn(room)}`);
  }

  async replays(room: string): Promise<ReplayListing[]> {
    const path = `/api/rooms/${codeIn(room)}/replays`;
    return (await this.askAsPlayer<{ replays: ReplayListing[] }>(path)).replays;
  }

  create(choice: GameChoice & { readonly public?: boolean }): Promise<RoomLink> {
    return this.#askForRoom("/api/rooms", choice);
  }

  quickPlay(choice: QuickChoice): Promise<RoomLink> {
    return this.#askForRoom("/api/quick", choice);
  }

  name(wish?: string): Promise<Naming> {
    return this.askAsPlayer("/api/name", { key: this.key, name: wish });
  }

  join<G extends Types>(room: string, options: JoinOptions<G> & PageOptions): Client & Headless<G> {
    const { games, lag, ...rest } = options;
    const { open, tab, token, build = WIRE } = this.options;
    const { clock } = this;
    const dial = dialWebSocket(() => open(socketUrl(this.address, codeIn(room))));
    const client = new Client({
      ...rest,
      dial: lag ? lagged(dial, lag, clock, Math.random) : dial,
      clock,
      random: Math.random,
      build,
      key: this.key,
      token,
      tab: this.#tabId,
      game: finderOf(games as JoinOptions["games"]),
      diagnose: () => this.diagnose(codeIn(room)),
      // A page's loop would not survive the throw. A script is better stopped by it.
      ...(tab && { onError: console.error }),
    });
    if (tab) followTab(client, tab);
    return client as Client & Headless<G>;
  }

  /** Asks over HTTP why sockets fail. Needs no token, since all that it looks for is checked first. */
  async diagnose(code?: string): Promise<Refusal | undefined> {
    const answers = await Promise.allSettled([
      code && this.ask(`/api/rooms/${code}`),
      // A POST names its origin as a socket does, and a GET from our own page does not.
      this.ask("/api/name", { body: { key: this.key } }),
    ]);
    return answers
      .flatMap((answer) => (answer.status === "rejected" ? answer.reason : []))
      .find((refusal) => TELLING.includes(refusal.code));
  }

  /** With the token, and with cookies if they were asked for. */
  async askAsPlayer<T>(path: string, body?: unknown): Promise<T> {
    const { token, cookies } = this.options;
    return this.ask(path, { body, cookies, token: await readToken(token, this.clock) });
  }

  /** Likewise, for a file. */
  async download(path: string): Promise<Uint8Array> {
    const { token, cookies } = this.options;
    return this.ask(path, { bytes: true, cookies, token: await readToken(token, this.clock) });
  }

  async #askForRoom(path: string, body: unknown): Promise<RoomLink> {
    const { code } = await this.askAsPlayer<RoomLink>(path, body);
    // The server's own `url` is wrong behind a proxy that gives it a sub-path.
    return { code, url: this.link(code) };
  }
}

function codeIn(room: string): string {
  const code = linkedCode(String(room)) ?? normalCode(String(room).trim());
  if (code) return code;
  throw new Refusal(`There is no such room. ${CODE_RULE}`, "unknown-room");
}
