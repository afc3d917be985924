// What makes a request happen once. A client numbers its requests, and sends each again until it is
// told that it is saved. The room notes how far it has got with each client, and saves that in the
// same write as whatever the requests did, so a restart loses both or neither.

import { MAX_UNANSWERED } from "../../wire/messages.ts";
import { MAX_ABSENT_CLIENTS, MAX_REASON_CHARACTERS } from "../limits.ts";

export interface LedgerEntry {
  readonly client: string;
  /** The number of its latest request that was done or refused. */
  readonly last: number;
  /** Its latest refusals, in case they went to a socket that had died. */
  readonly refusals: readonly (readonly [number, string])[];
}

/** An entry outlives its member, whose client may come back after their place has been given up. */
export class Ledger {
  /** Rises whenever a request comes to be waiting for a save. */
  revision = 0;
  /** The least recently used first. */
  readonly #entries: Map<string, LedgerEntry>;

  constructor(saved: readonly LedgerEntry[]) {
    this.#entries = new Map(saved.map((entry) => [entry.client, entry]));
  }

  last(client: string): number {
    return this.#entries.get(client)?.last ?? 0;
  }

  refusal(client: string, number: number): string | undefined {
    return this.#entries.get(client)?.refusals.find(([refused]) => refused === number)?.[1];
  }

  note(client: string, number: number, refusal?: string): void {
    let refusals = this.#entries.get(client)?.refusals ?? [];
    if (refusal) {
      const reason = refusal.slice(0, MAX_REASON_CHARACTERS);
      refusals = [...refusals.slice(1 - MAX_UNANSWERED), [number, reason]];
    }
    this.#entries.delete(client);
    this.#entries.set(client, { client, last: number, refusals });
  }

  /** Returns the entries to save, having forgotten the absent clients that are longest gone. */
  prune(members: readonly { readonly client: string }[]): LedgerEntry[] {
    const present = new Set(members.map(({ client }) => client));
    const absent = [...this.#entries.keys()].filter((client) => !present.has(client));
    for (const client of absent.slice(0, -MAX_ABSENT_CLIENTS)) this.#entries.delete(client);
    return [...this.#entries.values()];
  }
}
