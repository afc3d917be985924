// `edgecade/testing`: whole matches in virtual time. Every export here is a promise.

import type { Answer } from "../client/net/outbox.ts";
import type { Scene, SceneEvent } from "../client/scene/scene.ts";
import type { Game } from "../sim/define/game.ts";
import type {
  Avatar,
  CommandName,
  CommandValues,
  Input,
  Seat,
  Types,
  World,
} from "../sim/define/types.ts";
import type { PlayerOptions } from "./player.ts";
import { VirtualRoom, type VirtualRoomOptions } from "./virtual-room.ts";
import type { Questions, Testimony } from "./witness.ts";

export { contract } from "./contract.ts";

export interface TestPlayer<G extends Types> {
  /** What was last drawn. */
  readonly scene: Scene<G> | undefined;
  /** Called with each scene as it is drawn. */
  onScene: ((scene: Scene<G>) => void) | undefined;
  /** Every event that has been played. */
  readonly events: readonly SceneEvent<G>[];
  /** How far each correction moved the avatar. */
  readonly corrections: readonly number[];
  /** The reason for each request that was refused. */
  readonly refusals: readonly string[];
  /** The lines of chat that they have been shown. */
  readonly chat: readonly string[];
  /** The payload of all their messages so far. */
  readonly bytes: { readonly up: number; readonly down: number };
  /** Called with each message that their socket is sent, exactly as it was sent. */
  onMessage: ((data: string | Uint8Array) => void) | undefined;
  /** From now on, counts what they are shown that never happens, and how often others jump. */
  witness(questions?: Questions<G>): Testimony;
  /** Sets the whole input; fields left out are at rest. */
  press(input: Partial<Input<G>>): void;
  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): Promise<Answer>;
  /** Holds up all traffic both ways for a while, and then lets it through at once. */
  stall(ms: number): void;
  say(text: string): Promise<Answer>;
  /** Hangs up without leaving, as closing the tab does. */
  close(): void;
  leave(): Promise<Answer>;
}

export interface TestRoom<G extends Types> {
  /** The server's world. What a test changes in it reaches the players as a rule's change would. */
  readonly world: World<G>;
  /** Adds a player, and runs until they have their first frame. */
  join(
    options?: Pick<
      PlayerOptions,
      "roundTripMs" | "jitterMs" | "fps" | "name" | "watch" | "account"
    >,
  ): TestPlayer<G>;
  /** Has the host start the match, unless the game is endless, and runs until everyone sees play. */
  play(): void;
  run(ms: number): void;
  /** Runs until `condition` holds, and throws if that takes longer than `limitMs`, 10 s by default. */
  until(condition: () => unknown, limitMs?: number): void;
  /** Kills the server and starts it again from its last checkpoint. */
  restart(): void;
  seatOf(player: TestPlayer<G>): Seat<G>;
  /** The server's copy of a player's avatar. */
  avatarOf(player: TestPlayer<G>): Avatar<G>;
}

export function testRoom<G extends Types>(
  game: Game<G>,
  options?: Pick<
    VirtualRoomOptions,
    "seed" | "level" | "bots" | "skill" | "config" | "settings" | "data" | "onFinish"
  >,
): TestRoom<G> {
  return new VirtualRoom(game, options);
}
