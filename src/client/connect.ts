import { systemClock } from "../base/ports.ts";
import { randomToken } from "../base/token.ts";
import type { Game } from "../sim/define/game.ts";
import type { CommandName, CommandValues, Input, Types } from "../sim/define/types.ts";
import type { RoomStatus } from "../wire/api.ts";
import { Client } from "./client.ts";
import { ask, codeOf, originOf, ServerError, socketUrl } from "./net/http.ts";
import type { Answer } from "./net/outbox.ts";
import type { Status } from "./net/status.ts";
import { dialWebSocket, type WebSocketLike } from "./net/websocket.ts";
import type { Scene } from "./scene/scene.ts";

const JOIN_TIMEOUT_MS = 15_000;

export interface ConnectOptions<G extends Types> {
  /** The games that the room may be playing, as the server has them. */
  readonly games: readonly Game<G>[];
  readonly name?: string;
  /** Never take a seat. */
  readonly watch?: boolean;
  /** A secret of 16 to 64 letters and digits that makes this the same player each time. */
  readonly key?: string;
}

/** A player or a spectator in a room. It predicts, interpolates and redials just as a page does. */
export interface Headless<G extends Types = Types> {
  readonly status: Status;
  /** What a page would draw now. */
  scene(): Scene<G> | undefined;
  /** Sets the whole input; fields left out are at rest. */
  setInput(input: Partial<Input<G>>): void;
  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): Promise<Answer>;
  /** Follows that seat's avatar while having none of its own. */
  follow(seat: number): void;
  /** For the host: starts a match. */
  start(): Promise<Answer>;
  /** Gives up the seat and hangs up. */
  leave(): Promise<Answer>;
}

/** Resolves once the first frame has come, or rejects with the reason why none will. */
export type Connect = <G extends Types>(
  link: string,
  options: ConnectOptions<G>,
) => Promise<Headless<G>>;

export function connector(open: (url: string) => WebSocketLike): Connect {
  return async <G extends Types>(link: string, options: ConnectOptions<G>) => {
    const [origin, code] = [originOf(link), codeOf(link)];
    const [{ build }, room] = await Promise.all([
      ask<{ build: string }>(origin, "/api/health"),
      ask<RoomStatus>(origin, `/api/rooms/${code}`),
    ]);
    findGame(options.games, room.game);
    return (await join(
      () => open(socketUrl(origin, code)),
      build,
      options,
    )) as Headless as Headless<G>;
  };
}

export function findGame(games: readonly Game[], id: string): Game {
  const game = games.find((known) => known.id === id);
  if (game) return game;
  throw new ServerError(
    `There is no game "${id}" here; the games are ${games.map((known) => known.id).join(", ")}.`,
  );
}

/**
 * Resolves with a client once its first frame has come. `build` is whatever the server reported, so
 * it always matches; rules that differ from the server's show up as failed checksums instead.
 */
export function join(
  open: () => WebSocketLike,
  build: string,
  options: ConnectOptions<Types>,
): Promise<Client> {
  const { games, name, watch = false, key = randomToken() } = options;
  const clock = systemClock(() => performance.now());
  return new Promise((resolve, reject) => {
    const fail = (reason: string): void => {
      reject(new ServerError(reason));
      cancel();
    };
    const cancel = clock.after(JOIN_TIMEOUT_MS, () => {
      const differs = client.mismatches > 0 ? ": the server's rules differ from these" : "";
      fail(`The room sent no usable frame within ${JOIN_TIMEOUT_MS / 1000} s${differs}.`);
      client.close();
    });
    const client: Client = new Client({
      dial: dialWebSocket(open),
      clock,
      random: Math.random,
      build,
      key,
      tab: randomToken(),
      name,
      watch,
      // If the host picks a game not in `games`, a rejection ends this client with the reason.
      game: (id) => games.find((game) => game.id === id) ?? (async () => findGame(games, id))(),
      onChange() {
        const { status } = client;
        if (status.state === "ended") fail(status.reason);
        if (status.state !== "playing") return;
        cancel();
        resolve(client);
      },
    });
  });
}
