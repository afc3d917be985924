// All of a room's relays: which of them a new socket goes to, and what the room must store to find
// their sockets again after it has hibernated.

import * as v from "valibot";
import type { Clock } from "../base/ports.ts";
import { capacityOf } from "../room/people/admission.ts";
import type { Origin, RoomSocket } from "../room/people/peer.ts";
import type { Room } from "../room/room.ts";
import { type Shares, sharesFor } from "./limits.ts";
import { Link, type Parked } from "./link.ts";

/** Stored under "relays". */
export interface SavedRelays {
  readonly version: 1;
  /** A deploy closes every socket, so a row from another build says nothing. */
  readonly build: string;
  /** Null for one that has been unparked since, and may have missed something. */
  readonly relays: readonly (Parked | null)[];
}

const identity = v.object({
  player: v.string(),
  tab: v.string(),
  client: v.string(),
  following: v.number(),
  wantsRoster: v.boolean(),
  done: v.number(),
});

const savedRelays: v.GenericSchema<SavedRelays> = v.object({
  version: v.literal(1),
  build: v.string(),
  relays: v.array(v.nullable(v.array(v.tuple([v.number(), identity])))),
});

export interface CrowdPlatform extends Clock {
  readonly build: string;
  /** The number of the first ticket. Random, so as not to repeat one from an earlier life. */
  readonly seed: number;
  room(): Room;
  soon(run: () => void): void;
  summon(relay: number): void;
  /** What is sent after this must wait until it is durable. */
  save(row: SavedRelays): void;
}

export interface Ticket {
  readonly relay: number;
  readonly id: number;
}

export class Crowd {
  readonly #platform: CrowdPlatform;
  readonly #sharesFor: (capacity: number) => Shares;
  readonly #links: Link[];
  /** What is stored of each. */
  readonly #parked: (Parked | null)[];
  #unsaved = false;
  #tickets = 0;

  constructor(platform: CrowdPlatform, stored: unknown, shares = sharesFor) {
    this.#platform = platform;
    this.#sharesFor = shares;
    this.#parked =
      v.is(savedRelays, stored) && stored.build === platform.build ? [...stored.relays] : [];
    this.#links = this.#parked.map((_, relay) => this.#newLink(relay));
  }

  get sockets(): RoomSocket[] {
    return this.#links.flatMap(({ sockets }) => [...sockets.values()]);
  }

  /** The relays that hold a socket, or are about to. */
  get inUse(): number[] {
    return this.#links.flatMap(({ load }, relay) => (load > 0 ? relay : []));
  }

  link(relay: number): Link {
    while (this.#links.length <= relay) {
      this.#parked.push([]);
      this.#links.push(this.#newLink(this.#links.length));
    }
    return this.#links[relay];
  }

  /** Call once the room is open. Those behind a relay that may have missed something are made to redial. */
  resume(): void {
    for (const [relay, parked] of this.#parked.entries()) if (!parked) this.#links[relay].summon();
  }

  /** Chooses a relay for a new socket. Returns nothing if the room should hold it itself. */
  route(origin: Origin): Ticket | undefined {
    const { match, members, peers } = this.#platform.room();
    // A change of game sends nobody away, so there may be more members than this one admits.
    const capacity = Math.max(capacityOf(match.ruleset), members.size);
    const { direct, perRelay, relays } = this.#sharesFor(capacity);
    const relayed = this.#links.reduce((sum, { sockets }) => sum + sockets.size, 0);
    if (peers.size - relayed < direct) return undefined;

    const choices = Array.from({ length: relays }, (_, relay) => relay)
      .map((relay) => ({ relay, load: this.#links[relay]?.load ?? 0 }))
      .filter(({ relay }) => !this.#links[relay]?.stalled);
    // Each relay is paid for, so they are filled in turn. But when a whole room comes back at once,
    // its members say how many will be needed, and those share the rush.
    const needed = Math.ceil((members.size - direct) / perRelay);
    const upToSpace = choices.findIndex(({ load }) => load < perRelay) + 1 || choices.length;
    const [emptiest] = choices
      .slice(0, Math.max(needed, upToSpace))
      .sort((a, b) => a.load - b.load);
    if (!emptiest) return undefined;
    const id = (this.#platform.seed + this.#tickets++) >>> 0;
    this.link(emptiest.relay).expect(id, origin);
    return { relay: emptiest.relay, id };
  }

  /** For a room that is being thrown away. Each relay dials, finds no room, and closes its sockets. */
  stop(): void {
    for (const relay of this.inUse) this.#platform.summon(relay);
    for (const link of this.#links) link.stop();
    this.#unsaved = false;
  }

  #newLink(relay: number): Link {
    const platform = this.#platform;
    const own = {
      summon: () => platform.summon(relay),
      parking: (sockets: Parked) => {
        this.#note(relay, sockets);
        this.#save();
      },
      unparking: () => {
        if (!this.#parked[relay]?.length) return;
        this.#note(relay, null);
        // One line of chat unparks every relay, and one write will do for all.
        platform.soon(() => this.#save());
      },
    };
    return new Link({ ...platform, ...own }, this.#parked[relay] ?? []);
  }

  #note(relay: number, sockets: Parked | null): void {
    if (sockets?.length === 0 && this.#parked[relay]?.length === 0) return;
    this.#parked[relay] = sockets;
    this.#unsaved = true;
  }

  #save(): void {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    this.#platform.save({ version: 1, build: this.#platform.build, relays: [...this.#parked] });
  }
}
