// While a room runs, each of its relays takes a place under MAX_ROOMS, as the room itself does.

import type { Refusal } from "../../room/people/peer.ts";
import { relayName } from "../relay/addresses.ts";
import { type Holder, Permit } from "./permit.ts";

interface Entry {
  readonly permit: Permit;
  readonly waiting: ((refusal?: Refusal) => void)[];
}

export class RelayPermits {
  running = false;
  readonly #entries = new Map<number, Entry>();
  readonly #holder: Holder;
  readonly #code: string;
  readonly #turnAway: (relay: number, refusal: Refusal) => void;

  /** `turnAway` must send off those behind that relay, so that it is no longer in use. */
  constructor(holder: Holder, code: string, turnAway: (relay: number, refusal: Refusal) => void) {
    this.#holder = holder;
    this.#code = code;
    this.#turnAway = turnAway;
  }

  /** Call every few seconds with the relays in use, and with nothing when the room stops. */
  keep(inUse: readonly number[] | undefined): void {
    this.running = inUse !== undefined;
    for (const relay of inUse ?? []) this.#entry(relay).permit.hold();
    for (const [relay, entry] of this.#entries) {
      if (inUse?.includes(relay)) continue;
      entry.permit.release();
      answer(entry);
    }
  }

  /** Resolves to why nobody may be sent to that relay, if that is so. */
  async ask(relay: number): Promise<Refusal | undefined> {
    if (!this.running) return undefined;
    const { permit, waiting } = this.#entry(relay);
    permit.hold();
    return permit.granted ? undefined : new Promise((resolve) => waiting.push(resolve));
  }

  #entry(relay: number): Entry {
    const entry: Entry = this.#entries.get(relay) ?? {
      waiting: [],
      permit: new Permit(this.#holder, relayName({ code: this.#code, relay }), {
        granted: () => answer(entry),
        refused: (reason) => {
          const refusal: Refusal = { why: "over-quota", reason };
          answer(entry, refusal);
          this.#turnAway(relay, refusal);
        },
      }),
    };
    this.#entries.set(relay, entry);
    return entry;
  }
}

function answer({ waiting }: Entry, refusal?: Refusal): void {
  for (const resolve of waiting.splice(0)) resolve(refusal);
}
