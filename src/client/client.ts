import type { Data } from "../base/ports.ts";
import type { Plain } from "../sim/define/layout.ts";
import type {
  BotChoice,
  ClientMessage,
  FinalClose,
  GameChoice,
  Role,
  ServerMessage,
  Welcome,
} from "../wire/messages.ts";
import { Company } from "./company.ts";
import { Connection, type Dial } from "./connection.ts";
import { Feed, type FeedOptions } from "./feed.ts";
import type { Play } from "./play.ts";
import type { Scene } from "./scene.ts";

export type Status =
  | { readonly state: "connecting" | "playing" | "asleep" | "updating" }
  | { readonly state: "reconnecting"; readonly failures: number }
  | { readonly state: "ended"; readonly why: FinalClose; readonly reason: string };

export interface ClientOptions extends FeedOptions {
  readonly dial: Dial;
  readonly random: () => number;
  readonly build: string;
  readonly key: string;
  readonly tab: string;
  readonly name?: string | undefined;
  readonly watch?: boolean | undefined;
  /** For a page that has reloaded already: a server that disagrees is waited for, as being behind. */
  readonly reloaded?: boolean;
  /** The status, the role, the people or the chat has changed. */
  onChange?(): void;
  onRefused?(message: string): void;
}

/** One player's end of a room. It has no DOM, and runs as well in Node or in virtual time. */
export class Client {
  status: Status = { state: "connecting" };
  role: Role | undefined;
  readonly connection: Connection;
  readonly company = new Company();
  readonly #options: ClientOptions;
  readonly #feed: Feed;
  #name: string | undefined;
  /** The seat to look on from while having no avatar. */
  following = 0;
  #hidden = false;
  /** A hello names only a newcomer, so a rename that could not be sent is sent again after it. */
  #renamedOffline = false;
  #watch: boolean | undefined;
  #listingPeople = false;
  #helloAt: number | undefined;
  /** When the player last did something. */
  #activeAt: number;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#name = options.name;
    this.#watch = options.watch;
    this.#activeAt = options.clock.now();
    this.connection = new Connection(options.dial, options.clock, options.random, {
      opened: () => this.#hello(),
      message: (data) => this.#receive(data),
      lost: (failures, updating) =>
        this.#interrupt(updating ? { state: "updating" } : { state: "reconnecting", failures }),
      crowd: () => this.play?.confirmed.lifecycle.$seated ?? 0,
      outwaits: () => options.reloaded ?? false,
      ended: (why, reason) => this.#interrupt({ state: "ended", why, reason }),
    });
    this.#feed = new Feed(options, this.connection, () => {
      this.connection.trust();
      this.#setStatus({ state: "playing" });
    });
    this.connection.dial();
  }

  /** Kept through a reconnection, so that there is still something to draw. */
  get play(): Play | undefined {
    return this.#feed.play;
  }

  /** How often the decoded state was wrong and had to be sent again. Anything but 0 is a bug. */
  get mismatches(): number {
    return this.#feed.mismatches;
  }

  /** Sets the whole input; fields left out are at rest. Call it as often as you like. */
  setInput(input: Plain): void {
    const before = this.#feed.input;
    this.#feed.input = input;
    const changed = this.play?.ruleset.input.columns.filter(
      ({ name, smooth }) => !smooth && (input[name] || 0) !== (before[name] || 0),
    );
    if (changed?.length) this.#activeAt = this.#options.clock.now();
    if (this.status.state !== "asleep") this.#feed.flush();
    else if (changed?.some(({ name }) => input[name])) this.wake();
  }

  /** What to draw now. */
  scene(): Scene | undefined {
    return this.#feed.scene(this.following);
  }

  command(name: string, values: Plain = {}): void {
    this.#send({ type: "command", name, values, game: this.play?.ruleset.game.id });
  }

  rename(name: string): void {
    this.#name = name;
    this.#renamedOffline = this.status.state !== "playing" && this.status.state !== "asleep";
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
    this.#activeAt = this.#options.clock.now();
    // An answer is due, and a socket that died in its sleep is found out by giving none.
    this.connection.setQuiet(this.#hidden);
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
    if (!hidden) this.#activeAt = this.#options.clock.now();
    this.#feed.end();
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
      idleMs: this.play ? Math.round(clock.now() - this.#activeAt) : 0,
    });
  }

  #receive(data: Data): void {
    if (typeof data !== "string") {
      this.#feed.frame(data);
      return;
    }
    const message = parseMessage(data);
    switch (message?.type) {
      case undefined:
        this.connection.drop();
        break;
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
        this.#feed.freeze();
        this.#setStatus({ state: "asleep" });
        break;
      case "refused":
        this.#options.onRefused?.(message.message);
    }
  }

  #welcome(welcome: Welcome): void {
    this.#feed.end();
    if (this.#helloAt !== undefined)
      this.#feed.roundTripMs = this.#options.clock.now() - this.#helloAt;
    this.#helloAt = undefined;
    const last = this.play?.ruleset;
    // Seat ids mean nothing in another match.
    if (last && (last.game.id !== welcome.game || last.levelId !== welcome.level))
      this.following = 0;
    // The room forgets it on a redial, in hibernation and when the host changes the settings.
    if (this.#renamedOffline && this.#name !== undefined)
      this.#send({ type: "rename", name: this.#name });
    this.#renamedOffline = false;
    if (this.following !== 0) this.follow(this.following);
    if (!this.#hidden) this.#feed.begin(welcome);
  }

  #interrupt(status: Status): void {
    this.#feed.end();
    this.#setStatus(status);
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.connection.setQuiet(this.#hidden || status.state === "asleep");
    this.#options.onChange?.();
  }
}

/** A room of this build is trusted for the rest, once it has sent JSON at all. */
function parseMessage(text: string): ServerMessage | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
