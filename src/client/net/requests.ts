import type { BotChoice, ClientMessage, GameChoice } from "../../wire/messages.ts";
import type { Connection } from "./connection.ts";
import type { Status } from "./status.ts";

/**
 * What a player can ask of a room. A room forgets some of it after a redial, in hibernation or when
 * the host changes the settings, so those choices are kept here to be sent again.
 */
export abstract class Requests {
  abstract readonly connection: Connection;
  abstract readonly status: Status;
  /** The seat whose avatar the camera follows while this player has none. */
  following = 0;
  #renamedOffline = false;
  #listingPeople = false;

  constructor(
    protected name: string | undefined,
    protected watch: boolean | undefined,
  ) {}

  rename(name: string): void {
    this.name = name;
    this.#renamedOffline = this.status.state !== "playing" && this.status.state !== "asleep";
    this.send({ type: "rename", name });
  }

  follow(seat: number): void {
    this.following = seat;
    this.send({ type: "follow", seat });
  }

  /** Gives up the seat to become a spectator, or asks for a seat again. */
  setWatching(watch: boolean): void {
    this.watch = watch;
    this.send({ type: "watch", watch });
  }

  say(text: string): void {
    this.send({ type: "say", text });
  }

  /** The room sends its list of people, and changes to it, only while this is on. */
  listPeople(open: boolean): void {
    this.#listingPeople = open;
    this.send({ type: "people", open });
  }

  changeGame(choice: GameChoice): void {
    this.send({ type: "game", ...choice });
  }

  setBots(choice: BotChoice): void {
    this.send({ type: "bots", ...choice });
  }

  remove(player: string): void {
    this.send({ type: "remove", player });
  }

  start(): void {
    this.send({ type: "start" });
  }

  continue(): void {
    this.send({ type: "continue" });
  }

  protected send(message: ClientMessage): void {
    this.connection.send(JSON.stringify(message));
  }

  protected resendAfterWelcome(): void {
    // The name in a hello counts only for a newcomer, so a lost rename must be repeated.
    if (this.#renamedOffline && this.name !== undefined)
      this.send({ type: "rename", name: this.name });
    this.#renamedOffline = false;
    if (this.following !== 0) this.follow(this.following);
  }

  /** A room that has forgotten who wants its list of people always sends them their role again. */
  protected resendAfterRole(): void {
    if (this.#listingPeople) this.listPeople(true);
  }
}
