import type { Game } from "../sim/game.ts";
import type { Plain } from "../sim/layout.ts";
import { Ruleset } from "../sim/ruleset.ts";
import { WireError } from "../wire/bits.ts";
import type {
  BotChoice,
  ClientMessage,
  FinalClose,
  GameChoice,
  Role,
  ServerMessage,
  Welcome,
} from "../wire/messages.ts";
import type { Clock, Data } from "../wire/ports.ts";
import { Company } from "./company.ts";
import { Connection, type Dial } from "./connection.ts";
import { Play } from "./play.ts";
import type { Scene } from "./scene.ts";

/** How often heartbeats and thinned inputs are looked at when nothing is drawing. */
const PUMP_MS = 50;

export type Status =
  | { readonly state: "connecting" | "playing" | "asleep" | "updating" }
  | { readonly state: "reconnecting"; readonly failures: number }
  | { readonly state: "ended"; readonly why: FinalClose; readonly reason: string };

export interface ClientOptions {
  readonly dial: Dial;
  readonly clock: Clock;
  readonly random: () => number;
  readonly build: string;
  readonly key: string;
  readonly tab: string;
  readonly name?: string | undefined;
  readonly watch?: boolean;
  /** May take its time, the first time that it is asked for a game. */
  game(id: string): Game | Promise<Game>;
  /** The status, the role, the people or the chat has changed. */
  onChange?(): void;
  onRefused?(message: string): void;
  /** A frame moved the predicted avatar by this distance. */
  onCorrection?(distance: number): void;
}

/** One player's end of a room. It has no DOM, and runs as well in Node or in virtual time. */
export class Client {
  status: Status = { state: "connecting" };
  role: Role | undefined;
  /** Kept through a reconnection, so that there is still something to draw. */
  play: Play | undefined;
  /** How often the decoded state was wrong and had to be sent again. Anything but 0 is a bug. */
  mismatches = 0;
  readonly connection: Connection;
  readonly company = new Company();
  readonly #options: ClientOptions;
  readonly #games = new Map<string, Game>();
  /** The play that frames are going to; `play` becomes it once it has something to show. */
  #stream: Play | undefined;
  #name: string | undefined;
  #input: Plain = {};
  /** The seat to look on from while having no avatar. */
  following = 0;
  #hidden = false;
  #watch: boolean | undefined;
  #listingPeople = false;
  #helloAt: number | undefined;
  #roundTripMs = 0;
  #cancelPump: (() => void) | undefined;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#name = options.name;
    this.#watch = options.watch;
    this.connection = new Connection(options.dial, options.clock, options.random, {
      opened: () => this.#hello(),
      message: (data) => this.#receive(data),
      lost: (failures) => this.#interrupt({ state: "reconnecting", failures }),
      ended: (why, reason) => this.#interrupt({ state: "ended", why, reason }),
    });
    this.connection.dial();
  }

  /** Sets the whole input; fields left out are at rest. Call it as often as you like. */
  setInput(input: Plain): void {
    const before = this.#input;
    this.#input = input;
    if (this.status.state !== "asleep") this.#flushInput();
    else if (
      this.play?.ruleset.input.columns.some(
        ({ name, smooth }) => !smooth && input[name] && !before[name],
      )
    ) {
      this.wake();
    }
  }

  /** What to draw now. */
  scene(): Scene | undefined {
    this.#flushInput();
    return this.play?.scene(this.#options.clock.now(), this.following);
  }

  command(name: string, values: Plain = {}): void {
    this.#send({ type: "command", name, values, game: this.play?.ruleset.game.id });
  }

  rename(name: string): void {
    this.#name = name;
    this.#send({ type: "rename", name });
  }

  follow(seat: number): void {
    this.following = seat;
    this.#send({ type: "follow", seat });
  }

  /** Gives up the seat to look on, or asks for one again. */
  setWatching(watch: boolean): void {
    this.#watch = watch;
    this.#send({ type: "watch", watch });
  }

  say(text: string): void {
    this.#send({ type: "say", text });
  }

  /** `company.people` is kept up to date only while this is on. */
  listPeople(open: boolean): void {
    this.#listingPeople = open;
    this.#send({ type: "people", open });
  }

  changeGame(choice: GameChoice): void {
    this.#send({ type: "game", ...choice });
  }

  setBots(choice: BotChoice): void {
    this.#send({ type: "bots", ...choice });
  }

  remove(player: string): void {
    this.#send({ type: "remove", player });
  }

  start(): void {
    this.#send({ type: "start" });
  }

  continue(): void {
    this.#send({ type: "continue" });
  }

  wake(): void {
    this.#send({ type: "wake" });
  }

  /** Gives up the seat at once. */
  leave(): void {
    this.#send({ type: "leave" });
    this.close();
  }

  /** Hangs up. The room holds the seat for a while. */
  close(): void {
    this.connection.end("left", "You left the room.");
  }

  /** A hidden tab keeps its seat and is sent nothing. */
  setHidden(hidden: boolean): void {
    if (hidden === this.#hidden) return;
    this.#hidden = hidden;
    this.#endStream();
    this.#send({ type: "hidden", hidden });
    this.connection.setQuiet(hidden);
    if (!hidden) this.connection.dial();
  }

  #send(message: ClientMessage): void {
    this.connection.send(JSON.stringify(message));
  }

  #hello(): void {
    const { build, key, tab, clock } = this.#options;
    this.#helloAt = this.#hidden ? undefined : clock.now();
    this.#send({
      type: "hello",
      build,
      key,
      tab,
      watch: this.#watch,
      name: this.#name,
      hidden: this.#hidden,
    });
  }

  #receive(data: Data): void {
    if (typeof data !== "string") {
      this.#frame(data);
      return;
    }
    const message = JSON.parse(data) as ServerMessage;
    switch (message.type) {
      case "welcome":
        this.#welcome(message);
        break;
      case "role":
        this.role = message;
        // A room that has forgotten this socket's wishes, by a redial or hibernation, sends a role.
        if (this.#listingPeople) this.listPeople(true);
        this.#options.onChange?.();
        break;
      case "people":
      case "chat":
      case "recap":
        this.company.apply(message);
        this.#options.onChange?.();
        break;
      case "asleep":
        if (this.#stream) this.#stream.frozen = true;
        this.#setStatus({ state: "asleep" });
        break;
      case "refused":
        this.#options.onRefused?.(message.message);
    }
  }

  #welcome(welcome: Welcome): void {
    this.#endStream();
    if (this.#helloAt !== undefined) this.#roundTripMs = this.#options.clock.now() - this.#helloAt;
    this.#helloAt = undefined;
    const last = this.play?.ruleset;
    // Seat ids mean nothing in another match.
    if (last && (last.game.id !== welcome.game || last.levelId !== welcome.level))
      this.following = 0;
    // The room forgets it on a redial, in hibernation and when the host changes the settings.
    if (this.following !== 0) this.follow(this.following);
    if (this.#hidden) return;
    const game = this.#games.get(welcome.game) ?? this.#options.game(welcome.game);
    if (game instanceof Promise) {
      game.then(
        (loaded) => {
          this.#games.set(welcome.game, loaded);
          this.#send({ type: "resync" });
        },
        ({ message }: Error) =>
          this.connection.end(
            "outdated",
            `The game "${welcome.game}" could not be loaded. ${message}`,
          ),
      );
      return;
    }
    this.#stream = new Play(
      new Ruleset(game, welcome.config, welcome.level),
      welcome,
      this.#roundTripMs,
    );
  }

  #frame(bytes: Uint8Array): void {
    const stream = this.#stream;
    if (!stream) return;
    const first = !stream.ready;
    try {
      const moved = stream.receive(bytes, this.#options.clock.now());
      if (moved > 0) this.#options.onCorrection?.(moved);
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.mismatches++;
      this.#endStream();
      this.#send({ type: "resync" });
      return;
    }
    if (!first) return;
    this.play = stream;
    this.connection.trust();
    this.#setStatus({ state: "playing" });
    this.#pump();
  }

  #flushInput(): void {
    const message = this.#stream?.offer(this.#input, this.#options.clock.now());
    if (message) this.connection.send(message);
  }

  #pump(): void {
    this.#flushInput();
    if (this.#stream?.frozen === false)
      this.#cancelPump = this.#options.clock.after(PUMP_MS, () => this.#pump());
  }

  #endStream(): void {
    if (this.#stream?.ready) {
      if (!this.#stream.frozen) this.#roundTripMs = this.#stream.clocks.roundTripMs;
      this.#stream.frozen = true;
    }
    this.#stream = undefined;
    this.#cancelPump?.();
  }

  #interrupt(status: Status): void {
    this.#endStream();
    this.#setStatus(status);
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.connection.setQuiet(this.#hidden || status.state === "asleep");
    this.#options.onChange?.();
  }
}
