import type { Account, Identification } from "../base/owner.ts";
import { Client } from "../client/client.ts";
import type { Dial } from "../client/net/connection.ts";
import { type Lag, lagged } from "../client/net/lag.ts";
import type { Answer } from "../client/net/outbox.ts";
import type { Scene, SceneEvent } from "../client/scene/scene.ts";
import type { Game } from "../sim/define/game.ts";
import type { CommandName, CommandValues, Input, Types } from "../sim/define/types.ts";
import type { Random } from "../sim/maths/random.ts";
import type { VirtualClock } from "./clock.ts";
import { BUILD } from "./server.ts";
import { type Questions, Witness } from "./witness.ts";

export interface PlayerOptions {
  readonly roundTripMs?: number;
  /** Each way. */
  readonly jitterMs?: number;
  /** Scenes a second, 60 by default. With 0 it draws nothing and predicts nothing. */
  readonly fps?: number;
  readonly name?: string;
  /** Signs them in, as if the owner's `authenticate` had answered with this. */
  readonly account?: Account;
  /** In place of `account`, for answers that change. */
  readonly identify?: (token: string | undefined) => Identification;
  readonly key?: string;
  readonly tab?: string;
  readonly watch?: boolean;
  readonly build?: string;
  readonly reloaded?: boolean;
  readonly onError?: (error: unknown) => void;
  readonly place?: { readonly city?: string; readonly country?: string; readonly build?: string };
}

/** The real client, on a network and a display that run in virtual time. */
export class VirtualPlayer<G extends Types = Types> {
  readonly client: Client;
  readonly lag: Lag;
  /** What was last drawn. */
  scene: Scene<G> | undefined;
  /** Called with each scene as it is drawn. */
  onScene: ((scene: Scene<G>) => void) | undefined;
  /** Called with each message, just after the client has had it. */
  onMessage: ((data: string | Uint8Array) => void) | undefined;
  /** How far each correction moved the avatar. */
  readonly corrections: number[] = [];
  readonly events: SceneEvent<G>[] = [];
  readonly refusals: string[] = [];
  readonly #clock: VirtualClock;
  readonly #witnesses: Witness<G>[] = [];
  /** What is held up by a stall, while there is one. */
  #stalled: (() => void)[] | undefined;
  /** The latest socket. */
  #line = { dead: false };
  #stopDrawing: (() => void) | undefined;

  constructor(
    game: Game<G>,
    dial: Dial,
    clock: VirtualClock,
    random: Random,
    options: PlayerOptions,
    gameFor: (id: string) => Game = () => game,
  ) {
    const { roundTripMs = 0, jitterMs = 0, fps = 60, name, watch } = options;
    const next = (): number => random.next();
    const token = (given = `${next()}`): string => given.replace(".", "").padEnd(16, "-");
    this.#clock = clock;
    this.lag = { roundTripMs, jitterMs };
    this.client = new Client({
      dial: this.#tapped(lagged(dial, this.lag, clock, next)),
      clock,
      random: next,
      build: options.build ?? BUILD,
      reloaded: options.reloaded ?? false,
      ...(options.onError && { onError: options.onError }),
      key: token(options.key),
      tab: token(options.tab),
      name,
      watch,
      game: gameFor,
      onCorrection: (distance) => this.corrections.push(distance),
      onRefused: (message) => this.refusals.push(message),
    });
    // Out of step with the room's ticks, as a real display is.
    if (fps === 0) return;
    this.#stopDrawing = clock.after((next() * 1000) / fps, () => {
      this.#stopDrawing = clock.every(1000 / fps, () => this.draw());
    });
  }

  get seatId(): number {
    return this.client.play?.seatId ?? 0;
  }

  /** Sets the whole input; fields left out are at rest. */
  press(input: Partial<Input<G>>): void {
    this.client.setInput(input);
  }

  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): Promise<Answer> {
    return this.client.command(name, values);
  }

  say(text: string): Promise<Answer> {
    return this.client.say(text);
  }

  get chat(): readonly string[] {
    return this.client.chat.map(({ text }) => text);
  }

  get bytes(): { readonly up: number; readonly down: number } {
    const { up, down } = this.client.connection;
    return { up: up.bytes, down: down.bytes };
  }

  /** Hangs up without leaving, as closing the tab does. */
  close(): void {
    this.client.close();
    this.#stopDrawing?.();
  }

  leave(): Promise<Answer> {
    return this.client.leave();
  }

  draw(): Scene<G> | undefined {
    this.scene = this.client.scene() as Scene<G> | undefined;
    const { play } = this.client;
    if (this.scene && play) {
      this.events.push(...this.scene.events);
      for (const witness of this.#witnesses) witness.see(this.scene, play);
      this.onScene?.(this.scene);
    }
    return this.scene;
  }

  witness(questions: Questions<G> = {}): Witness<G> {
    const { play } = this.client;
    if (!play) throw new Error("That player has no match to witness.");
    const witness = new Witness(questions, play.ruleset);
    this.#witnesses.push(witness);
    return witness;
  }

  /** Holds up all traffic both ways for a while, and then lets it through at once. */
  stall(ms: number): void {
    const held: (() => void)[] = [];
    this.#stalled = held;
    this.#clock.after(ms, () => {
      this.#stalled = undefined;
      for (const pass of held) pass();
    });
  }

  /** Kills the present socket with no word to either end. */
  cut(): void {
    this.#line.dead = true;
  }

  #tapped(dial: Dial): Dial {
    return (events) => {
      const line = { dead: false };
      this.#line = line;
      const through = (pass: () => void): void => {
        if (!line.dead) void (this.#stalled?.push(pass) ?? pass());
      };
      const socket = dial({
        open: () => through(() => events.open()),
        close: (code, reason) => through(() => events.close(code, reason)),
        message: (data) =>
          through(() => {
            events.message(data);
            this.onMessage?.(data);
          }),
      });
      return {
        send: (data) => through(() => socket.send(data)),
        close: (code, reason) => through(() => socket.close(code, reason)),
      };
    };
  }
}
