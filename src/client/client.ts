import { randomToken } from "../base/token.ts";
import type { Game } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import type { Phase } from "../sim/define/types.ts";
import { WireError } from "../wire/bits.ts";
import {
  type ChatLine,
  type Hello,
  type Person,
  parseServerMessage,
  type ToldRole,
  type Welcome,
} from "../wire/messages.ts";
import type { ReplayNews } from "../wire/replays.ts";
import type { ResultMessage } from "../wire/result.ts";
import { hashFields } from "../wire/version.ts";
import { Listeners } from "./listeners.ts";
import { Loader } from "./loader.ts";
import { Connection } from "./net/connection.ts";
import { type Answer, Outbox } from "./net/outbox.ts";
import { Requests } from "./net/requests.ts";
import type { Status } from "./net/status.ts";
import type { ClientOptions } from "./options.ts";
import { People } from "./people.ts";
import { Play } from "./play.ts";
import type { SceneResult } from "./scene/result.ts";
import type { Scene } from "./scene/scene.ts";
import type { Headless } from "./surface.ts";

/** How often to check for a keep-alive or a held-back input to send, in case nothing is drawing. */
const POLL_MS = 50;
/** After this many plays in a row have failed, another will do no better. */
const MAX_FAILURES = 6;
/** Failures that are further apart than this are not in a row. */
const FAILURE_MEMORY_MS = 10_000;
/** How long a client that has left goes on trying to have the room save that. */
const LEAVING_MS = 10_000;
const LEFT = "You left the room.";
const OUTDATED = "The server's rules differ from these, so this copy of the game needs updating.";

/** One player's end of a room. It owns the connection, and starts a `Play` at each welcome. */
export class Client extends Requests implements Headless {
  status: Status = { state: "connecting" };
  role: ToldRole | undefined;
  replays: ReplayNews | undefined;
  /** The play to draw. It is kept through a reconnection, until the next has its first frame. */
  play: Play | undefined;
  /** How often the decoded state was wrong and had to be sent again. Anything but 0 is a bug. */
  mismatches = 0;
  readonly connection: Connection;
  protected readonly outbox: Outbox;
  readonly #options: ClientOptions;
  readonly #id = randomToken();
  readonly #loader: Loader;
  readonly #people = new People();
  readonly #listeners = new Listeners<Client>();
  /** What listeners were last told of the match. */
  #told: readonly unknown[] = [];
  /** The play that receives frames and sends inputs. There is none while offline or hidden. */
  #live: Play | undefined;
  #input: Plain = {};
  #drifting = false;
  #hidden = false;
  #helloAt: number | undefined;
  /** The latest estimate, which the next play's clocks start from. */
  #roundTripMs = 0;
  /** When the player last did something. */
  #activeAt: number;
  #failures = 0;
  #failedAt = -Infinity;
  #cancelPoll: (() => void) | undefined;
  #cancelLeaving: (() => void) | undefined;
  /** The latest. A socket is told it only once, so it outlasts a play. */
  #result: ResultMessage | undefined;

  constructor(options: ClientOptions) {
    super(options.name, options.watch);
    this.#options = options;
    this.#activeAt = options.clock.now();
    this.#loader = new Loader(options.game, (reason) => this.#outdated(reason));
    this.outbox = new Outbox(options.clock, {
      send: (text) => this.connection.send(text),
      refused: (reason) => options.onRefused?.(reason),
      emptied: () => this.#ended && this.close(),
    });
    this.connection = new Connection(options.dial, options.clock, options.random, {
      token: options.token,
      diagnose: async () => options.diagnose?.(),
      opened: (token) => this.#hello(token),
      message: (data) => {
        const at = options.clock.now();
        if (typeof data === "string") this.#onText(data);
        else this.#loader.inTurn(() => this.#onFrame(data, at));
      },
      lost: (failures, updating, reason) => {
        this.outbox.setOnline(false);
        this.#interrupt(
          updating
            ? { state: "updating" }
            : { state: "reconnecting", failures, ...(reason && { reason }) },
        );
      },
      crowd: () => this.role?.crowd,
      outwaits: () => options.reloaded ?? false,
      ended: (why, reason) => {
        this.#cancelLeaving?.();
        this.outbox.close(reason);
        this.#interrupt({ state: "ended", why, reason });
      },
    });
    this.connection.dial();
  }

  get people(): readonly Person[] {
    return this.#people.list;
  }

  get chat(): readonly ChatLine[] {
    return this.#people.chat;
  }

  get game(): string | undefined {
    return this.play?.ruleset.game.id;
  }

  get level(): string | undefined {
    return this.play?.ruleset.levelId;
  }

  get phase(): Phase | undefined {
    return this.play?.confirmed.lifecycle.$phase;
  }

  get startable(): boolean {
    return this.play?.confirmed.lifecycle.$startable ?? false;
  }

  get result(): SceneResult | undefined {
    return this.play?.result;
  }

  subscribe(listener: (client: Client) => void): () => void {
    return this.#listeners.add(listener, this);
  }

  /** Sets the whole input; fields left out are at rest. Call it as often as you like. */
  setInput(input: Plain, drifting = false): void {
    const before = this.#input;
    // A copy, since the caller may change one object and hand it over again.
    this.#input = { ...input };
    this.#drifting = drifting;
    const changed = this.play?.ruleset.input.columns.filter(
      ({ name, smooth }) => !smooth && (input[name] || 0) !== (before[name] || 0),
    );
    if (changed?.length) this.#activeAt = this.#options.clock.now();
    if (this.status.state !== "asleep") this.#sendInput();
    else if (changed?.some(({ name }) => input[name])) this.wake();
  }

  /** What to draw now. */
  scene(): Scene | undefined {
    this.#sendInput();
    return this.#guard(() => this.play?.scene(this.#options.clock.now(), this.following));
  }

  command(name: string, values: Plain = {}): Promise<Answer> {
    const { game, commands } = this.play?.ruleset ?? {};
    return this.ask({ type: "command", name, values, game: game?.id }, commands?.get(name));
  }

  wake(): void {
    this.#activeAt = this.#options.clock.now();
    // Expect an answer, so that a socket which died while the room slept times out.
    this.connection.setQuiet(this.#hidden);
    this.signal({ type: "wake" });
  }

  redial(): void {
    this.connection.dial();
  }

  /** Gives up the seat. The status is "ended" at once, but the socket waits for the room to save that. */
  leave(): Promise<Answer> {
    if (!this.#ended) {
      this.#cancelLeaving = this.#options.clock.after(LEAVING_MS, () => this.close());
      this.#interrupt({ state: "ended", why: "left", reason: LEFT });
    }
    return this.ask({ type: "leave" });
  }

  /** Hangs up. The room holds the seat for a while. */
  close(): void {
    this.connection.end("left", LEFT);
  }

  /** A hidden tab keeps its seat and is sent nothing. */
  setHidden(hidden: boolean): void {
    if (hidden === this.#hidden || this.#ended) return;
    this.#hidden = hidden;
    if (!hidden) this.#activeAt = this.#options.clock.now();
    this.#stopPlay();
    this.signal({ type: "hidden", hidden });
    this.connection.setQuiet(hidden);
    if (!hidden) this.connection.dial();
  }

  get #ended(): boolean {
    return this.status.state === "ended";
  }

  #hello(token: string | undefined): void {
    const { build, key, tab, clock } = this.#options;
    const idleMs = this.play ? Math.round(clock.now() - this.#activeAt) : 0;
    this.#helloAt = this.#hidden ? undefined : clock.now();
    const hello: Hello = {
      type: "hello",
      build,
      key,
      token,
      again: this.role && true,
      tab,
      client: this.#id,
      ...this.wishes,
      hidden: this.#hidden,
      idleMs,
      leaving: this.#ended || undefined,
      hasChat: this.chat.length > 0 || undefined,
    };
    this.connection.send(JSON.stringify(hello));
    this.outbox.setOnline(true);
  }

  #onText(text: string): void {
    const message = parseServerMessage(text);
    switch (message?.type) {
      case undefined:
        this.connection.drop();
        break;
      case "welcome":
        this.#onWelcome(message);
        break;
      case "role":
        this.role = message;
        this.#listeners.tell(this);
        break;
      case "people":
      case "chat":
      case "recap":
        this.#people.apply(message);
        this.#listeners.tell(this);
        break;
      case "replays":
        this.replays = message;
        this.#listeners.tell(this);
        break;
      case "result":
        if (message.id !== this.#result?.id) this.#result = message;
        break;
      case "asleep":
        // No frames are due even while the game loads, and that silence is no dead line.
        this.connection.setQuiet(true);
        this.#loader.inTurn(() => this.#onAsleep(message.askInMs, message.reason));
        break;
      case "reason":
        this.connection.end("refused", message.reason);
        break;
      case "done":
      case "refused":
      case "saved":
        this.outbox.receive(message);
    }
  }

  #onWelcome(welcome: Welcome): void {
    this.#stopPlay();
    if (this.#helloAt !== undefined) this.#roundTripMs = this.#options.clock.now() - this.#helloAt;
    this.#helloAt = undefined;
    const last = this.play?.ruleset;
    // Seat ids mean nothing in another match.
    if (last && (last.game.id !== welcome.game || last.levelId !== welcome.level)) this.follow(0);
    if (this.#hidden || this.#ended) return;
    this.#loader.load(welcome.game, (game) =>
      this.#guard(() => {
        const ruleset = rulesetFor(game, welcome);
        if (ruleset) this.#live = new Play(ruleset, welcome, this.#roundTripMs);
        else this.#outdated(OUTDATED);
      }),
    );
  }

  #onFrame(frame: Uint8Array, arrivedAt: number): void {
    const live = this.#live;
    const correction = this.#guard(() => live?.receive(frame, arrivedAt));
    if (correction === undefined) return;
    this.#guard(() => live?.noteResult(this.#result));
    if (correction > 0) this.#options.onCorrection?.(correction);
    const first = this.play !== live;
    this.play = live;
    const told = this.#told;
    this.#told = [this.phase, this.startable, this.result];
    if (first) {
      this.connection.trust();
      this.#setStatus({ state: "playing" });
      this.#pollInput();
    } else if (this.#told.some((now, i) => now !== told[i])) this.#listeners.tell(this);
    this.#options.onFrame?.();
  }

  #outdated(reason: string): void {
    // One who could never play would otherwise leave a seat held, and might even be the host.
    if (!this.play) this.connection.send(JSON.stringify({ type: "leave" }));
    this.connection.end("outdated", reason);
  }

  #sendInput(): void {
    const bytes = this.#guard(() =>
      this.#live?.offer(this.#input, this.#options.clock.now(), this.#drifting),
    );
    if (bytes) this.connection.send(bytes);
  }

  #pollInput(): void {
    this.#sendInput();
    if (this.#live?.frozen === false && !this.#live.ruleset.turns)
      this.#cancelPoll = this.#options.clock.after(POLL_MS, () => this.#pollInput());
  }

  #onAsleep(askInMs: number | undefined, reason: string | undefined): void {
    if (this.#live) this.#live.frozen = true;
    // Asking again takes the place of polling for input, which a sleeping room has no use for.
    this.#cancelPoll?.();
    if (askInMs !== undefined)
      this.#cancelPoll = this.#options.clock.after(askInMs, () => this.signal({ type: "resync" }));
    this.#setStatus({ state: "asleep", reason });
  }

  #stopPlay(): void {
    const live = this.#live;
    if (live?.ready && !live.frozen) this.#roundTripMs = live.clocks.roundTripMs;
    if (live) live.frozen = true;
    this.#live = undefined;
    this.#loader.cancel();
    this.#cancelPoll?.();
  }

  /** Runs work on a play. If a frame is bad or a game's hook throws, asks for a fresh start. */
  #guard<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      const mismatch = error instanceof WireError;
      if (mismatch) this.mismatches++;
      else if (!this.#options.onError) throw error;
      else {
        this.#options.onError(error);
        // Drawing it would only throw again.
        this.play = undefined;
      }
      const now = this.#options.clock.now();
      this.#failures = now - this.#failedAt < FAILURE_MEMORY_MS ? this.#failures + 1 : 1;
      this.#failedAt = now;
      this.#stopPlay();
      if (this.#failures < MAX_FAILURES) this.signal({ type: "resync" });
      else if (mismatch) this.#outdated(OUTDATED);
      else this.connection.end("broken", "The game keeps failing here. The console says why.");
      return undefined;
    }
  }

  #interrupt(status: Status): void {
    this.#stopPlay();
    this.#setStatus(status);
  }

  #setStatus(status: Status): void {
    if (this.#ended) return;
    this.status = status;
    // Between moves, a game of turns is as silent as a room that sleeps.
    const thinking = status.state === "playing" && this.play?.ruleset.turns === true;
    const quiet = this.#hidden || thinking || status.state === "asleep";
    this.connection.setQuiet(!this.#ended && quiet);
    this.#listeners.tell(this);
  }
}

/** Nothing if this copy of the game lacks the room's level, cannot read its config, or has other fields. */
function rulesetFor(game: Game, { config, level, fields }: Welcome): Ruleset | undefined {
  try {
    const ruleset = new Ruleset(game, config, level);
    return hashFields(ruleset) === fields ? ruleset : undefined;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
