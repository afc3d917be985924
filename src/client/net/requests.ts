import type { Layout } from "../../sim/define/layout.ts";
import type { BotChoice, GameChoice, Hello, Request, Signal } from "../../wire/messages.ts";
import type { Connection } from "./connection.ts";
import type { Answer, Outbox } from "./outbox.ts";

/** More than a room keeps of any name, and little enough that a hello is never too big. */
const HELLO_NAME_LENGTH = 256;

/** What a player can ask of a room. Whatever returns an answer happens once, or is refused. */
export abstract class Requests {
  abstract readonly connection: Connection;
  protected abstract readonly outbox: Outbox;
  /** The seat whose avatar the camera follows while this player has none. */
  following = 0;
  #listingPeople = false;
  #name: string | undefined;
  #watch: boolean | undefined;

  constructor(name: string | undefined, watch: boolean | undefined) {
    this.#name = name;
    this.#watch = watch;
  }

  rename(name: string): Promise<Answer> {
    this.#name = name;
    return this.ask({ type: "rename", name });
  }

  /** Gives up the seat to become a spectator, or asks for a seat again. */
  setWatching(watch: boolean): Promise<Answer> {
    this.#watch = watch;
    return this.ask({ type: "watch", watch });
  }

  say(text: string): Promise<Answer> {
    return this.ask({ type: "say", text });
  }

  changeGame(choice: GameChoice): Promise<Answer> {
    return this.ask({ type: "game", ...choice });
  }

  setBots(choice: BotChoice): Promise<Answer> {
    return this.ask({ type: "bots", ...choice });
  }

  remove(player: string): Promise<Answer> {
    return this.ask({ type: "remove", player });
  }

  start(): Promise<Answer> {
    return this.ask({ type: "start" });
  }

  continue(): Promise<Answer> {
    return this.ask({ type: "continue" });
  }

  clip(): Promise<Answer> {
    return this.ask({ type: "clip" });
  }

  follow(seat: number): void {
    if (Object.is(seat, this.following)) return;
    this.following = seat;
    this.signal({ type: "follow", seat });
  }

  /** The room sends its list of people, and changes to it, only while this is on. */
  listPeople(open: boolean): void {
    this.#listingPeople = open;
    this.signal({ type: "people", open });
  }

  /** For a hello: what the socket should be sent, and who to be if the room has forgotten. */
  protected get wishes(): Pick<Hello, "name" | "watch" | "following" | "people"> {
    return {
      name: this.#name?.slice(0, HELLO_NAME_LENGTH),
      watch: this.#watch,
      following: this.following || undefined,
      people: this.#listingPeople || undefined,
    };
  }

  protected ask(request: Request, fields?: Layout): Promise<Answer> {
    this.connection.probe();
    return this.outbox.add(request, fields);
  }

  protected signal(signal: Signal): void {
    this.connection.probe();
    this.connection.send(JSON.stringify(signal));
  }
}
