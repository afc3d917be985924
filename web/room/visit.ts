import { type Signal, signal } from "@preact/signals";
import type { Client } from "../../src/client/client.ts";
import type { Lag } from "../../src/client/net/lag.ts";
import type { Answer } from "../../src/client/net/outbox.ts";
import type { Status } from "../../src/client/net/status.ts";
import type { Scene } from "../../src/client/scene/scene.ts";
import type { Plain } from "../../src/sim/define/layout.ts";
import { clamp } from "../../src/sim/maths/exact.ts";
import type { ChatLine, Person, Role } from "../../src/wire/messages.ts";
import type { ReplayNews } from "../../src/wire/replays.ts";
import { Refusal } from "../asking/ask.ts";
import { chooseName, chosenName } from "../identity.ts";
import type { GameView } from "../kit/view.ts";
import { noteRemoval } from "../removals.ts";
import { server } from "../server.ts";
import type { Site } from "../site.ts";
import { hasReloaded, reloadOnce } from "./reload.ts";
import { Views } from "./views.ts";

export const MAX_LAG_MS = 2000;
const NOTICE_MS = 4000;
const OFFLINE = "That was not sent: you were not connected. Try again.";

function queryNumber(name: string): number {
  return clamp(Number(new URLSearchParams(location.search).get(name)) || 0, 0, MAX_LAG_MS);
}

export type DialogName = "invite" | "game" | "people" | "chat" | "replays" | "menu";

/** This tab's stay in one room: the client, and what the page shows of it. */
export class Visit {
  readonly client: Client;
  readonly lag: Lag = { roundTripMs: queryNumber("lag"), jitterMs: queryNumber("jitter") };
  readonly debug: boolean = new URLSearchParams(location.search).has("debug");
  readonly status: Signal<Status> = signal({ state: "connecting" });
  readonly role: Signal<Role | undefined> = signal();
  /** Kept up to date only while something has asked the client to list them. */
  readonly people: Signal<readonly Person[]> = signal([]);
  readonly chat: Signal<readonly ChatLine[]> = signal([]);
  /** Nothing in a room that records none. */
  readonly replays: Signal<ReplayNews | undefined> = signal();
  /** The dialog that is open. */
  readonly dialog: Signal<DialogName | undefined> = signal();
  readonly notice: Signal<string | undefined> = signal();
  /** That of the game which the room is playing. */
  readonly view: Signal<GameView | undefined> = signal();
  /** How many frames have come from the room. */
  readonly frames: Signal<number> = signal(0);
  /** What the panels show. The stage sets it a few times a second. */
  readonly showing: Signal<{ view: GameView; scene: Scene } | undefined> = signal();
  readonly views: Views;
  corrections = 0;
  #noticeTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #unfollowName: () => void;

  constructor(
    site: Site,
    readonly code: string,
  ) {
    this.views = new Views(site);
    this.client = server.join(code, {
      games: (id) => this.views.load(id),
      name: chosenName.peek(),
      lag: this.lag,
      reloaded: hasReloaded(site.build.id),
      onFrame: () => this.frames.value++,
      onRefused: (message) => this.notify(message),
      onCorrection: () => this.corrections++,
    });
    this.client.subscribe(() => this.#reflect());
    this.#unfollowName = chosenName.subscribe(() => this.#followName());
  }

  get link(): string {
    return server.link(this.code);
  }

  /** Whether this player may change the game and its bots, and remove people. */
  get mayManage(): boolean {
    const { host = false, locked } = this.role.value ?? {};
    return host && !locked;
  }

  /** As a view's components are given it. */
  readonly command = (name: string, values: Plain): Promise<Answer> =>
    this.client.command(name, values);

  /** Rejects with a `Refusal` unless the room does it. Showing that is then the caller's job. */
  async request(send: (client: Client) => Promise<Answer>): Promise<void> {
    const { state } = this.status.peek();
    // The client would keep it for later, when the player may no longer want it.
    if (state !== "playing" && state !== "asleep") throw new Refusal(OFFLINE, "unreachable");
    const answer = await send(this.client);
    if (answer.ok) return;
    if (this.notice.peek() === answer.reason) this.notice.value = undefined;
    throw new Refusal(answer.reason);
  }

  async rename(name: string): Promise<void> {
    await this.request((client) => client.rename(name));
    chooseName(name.trim());
  }

  /** Shows a message for a few seconds. */
  notify(message: string): void {
    this.notice.value = message;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => {
      this.notice.value = undefined;
    }, NOTICE_MS);
  }

  end(): void {
    this.#unfollowName();
    this.views.stop();
    this.client.leave();
  }

  /** Takes on a name that was chosen in another tab, or while the room was holding this place. */
  #followName(): void {
    const chosen = chosenName.peek();
    const differs = (name?: string): boolean => {
      const shown = this.client.role?.name;
      // The room numbers a name that is taken.
      return shown !== undefined && name !== shown && name !== shown.replace(/ \d+$/, "");
    };
    if (this.client.role?.named || !differs(chosen)) return;
    server.name(chosen).then(
      ({ name }) => {
        if (chosen === chosenName.peek() && differs(name)) void this.client.rename(name);
      },
      ({ code, message }: Refusal) =>
        code === "bad-name" && this.notify(`Your name was refused. ${message}`),
    );
  }

  #reflect(): void {
    const { status, role, people, chat, game } = this.client;
    if (game) this.view.value = this.views.get(game);
    // A page that is not deployed with the server would be the same after a reload.
    const { build } = server.options;
    const outdated = status.state === "ended" && status.why === "outdated";
    const fresh = status !== this.status.value;
    this.status.value = outdated && build && reloadOnce(build) ? { state: "updating" } : status;
    if (role?.host && this.role.value?.host === false) this.notify("You are now the host.");
    if (!role?.host && this.dialog.value === "game") this.dialog.value = undefined;
    if (role && !this.role.value && chosenName.peek()) this.#followName();
    // The host may have gone back to a game that is loaded.
    if (fresh && status.state === "playing") this.views.stop();
    this.role.value = role;
    this.people.value = people;
    this.chat.value = chat;
    this.replays.value = this.client.replays;
    if (status.state === "ended" && status.why === "removed") noteRemoval(this.code);
  }
}
