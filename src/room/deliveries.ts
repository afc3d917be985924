// What a room owes to someone outside it, such as a result to the owner's `onFinish`. Each is stored
// in the same transaction as the checkpoint that gave rise to it, is sent only once that is durable,
// and is tried until it is taken. The queue needs no game, so it outlives a room that cannot be opened.

import * as v from "valibot";
import type { Clock } from "../base/ports.ts";
import {
  DELIVERIES_AT_ONCE,
  DELIVERY_MS,
  DELIVERY_TRIES,
  FIRST_RETRY_MS,
  LONGEST_RETRY_MS,
  MAX_DELIVERIES,
  MAX_DELIVERY_BYTES,
} from "./limits.ts";

/** Stored under "deliveries". Whatever changes this format must raise the version and keep reading the old one. */
const savedDeliveries = v.object({
  version: v.literal(1),
  waiting: v.array(
    v.object({
      to: v.picklist(["onFinish", "replay"]),
      id: v.string(),
      body: v.unknown(),
      /** Roughly, of the body. */
      bytes: v.number(),
      /** Counted before each is made, so that one which kills the room counts too. */
      tries: v.number(),
      /** When to try again, if the latest try comes to nothing. */
      dueAt: v.number(),
    }),
  ),
});

export type SavedDeliveries = v.InferOutput<typeof savedDeliveries>;
type Waiting = SavedDeliveries["waiting"][number];
export type Delivery = Readonly<Omit<Waiting, "tries" | "dueAt">>;

export type DeliveryLog =
  | { event: "delivery-failed"; to: string; id: string; tries: number; error: unknown }
  | { event: "delivery-dropped"; id: string; part: number; parts: number; json: string }
  | { event: "replay-failed"; error: string };

export interface Courier extends Clock {
  /** It has been taken once this returns, or once its promise resolves. */
  send(delivery: Delivery, waiting: Pick<Deliveries, "has">): unknown;
  /** Writes the row by itself, and calls `done` whether or not that worked. */
  save(row: SavedDeliveries, done: () => void): void;
  /** Has `run` called at `dueAt`, which may have changed. */
  remind(): void;
  log(entry: DeliveryLog): void;
}

/** Cloudflare cuts a log line short at 256 kB, and a character may take three bytes. */
const LOGGED_CHARACTERS = 60_000;

export class Deliveries {
  /** Is told of each that is taken, with what the taker answered. */
  onTaken: ((delivery: Delivery, answer: unknown) => void) | undefined;
  readonly #courier: Courier;
  /** The oldest first. */
  readonly #states = new Map<Waiting, "unsaved" | "sending" | "waiting">();
  /** Whether the stored row still lists one that is done with. */
  #stale = false;

  constructor(courier: Courier) {
    this.#courier = courier;
  }

  /** Takes up the row that an earlier life of the room left, if there is one. */
  load(stored: unknown): void {
    if (!this.empty) return;
    if (v.is(savedDeliveries, stored)) {
      for (const each of stored.waiting) this.#states.set({ ...each }, "waiting");
    } else if (stored !== undefined) this.#logWhole("unreadable", JSON.stringify(stored));
  }

  get empty(): boolean {
    return this.#states.size === 0;
  }

  /** For one that is under way, this is when to take it up again should the room be killed meanwhile. */
  get dueAt(): number {
    const full = this.#in("sending").length >= DELIVERIES_AT_ONCE;
    let at = Infinity;
    for (const [{ dueAt }, state] of this.#states) {
      if (state !== "waiting") at = Math.min(at, dueAt + DELIVERY_MS);
      else if (!full) at = Math.min(at, dueAt);
    }
    return at;
  }

  has(id: string): boolean {
    return [...this.#states.keys()].some((each) => each.id === id);
  }

  /** It takes the place of any with its id, and goes nowhere until a checkpoint has been saved with `stage`. */
  add(delivery: Delivery): void {
    for (const each of this.#states.keys()) if (each.id === delivery.id) this.#states.delete(each);
    const dueAt = this.#courier.now() + retryMs(1);
    this.#states.set({ ...delivery, tries: 1, dueAt }, "unsaved");
    const all = [...this.#states.keys()];
    let bytes = all.reduce((sum, each) => sum + each.bytes, 0);
    // No result is given up for the sake of a replay.
    const replays = all.filter(({ to }) => to === "replay");
    for (const oldest of new Set([...replays, ...all.slice(0, -1)])) {
      if (this.#states.size <= MAX_DELIVERIES && bytes <= MAX_DELIVERY_BYTES) break;
      bytes -= oldest.bytes;
      this.#drop(oldest);
    }
  }

  /** The row to save with a checkpoint, if anything is new, and what to call once both are durable. */
  stage(): { readonly row: SavedDeliveries; durable(): void } | undefined {
    const added = this.#in("unsaved");
    if (added.length === 0) return undefined;
    this.#courier.remind();
    const durable = (): void => {
      for (const each of added) if (this.#states.get(each) === "unsaved") this.#send(each);
      if (this.#stale) this.#save();
    };
    return { row: this.#row(), durable };
  }

  /** Tries again those that are due. */
  run(): void {
    const now = this.#courier.now();
    // Their save has failed, and the alarm must not ring for them again at once.
    for (const each of this.#in("unsaved")) {
      if (each.dueAt + DELIVERY_MS <= now) each.dueAt = now + LONGEST_RETRY_MS;
    }
    const free = Math.max(0, DELIVERIES_AT_ONCE - this.#in("sending").length);
    const due = this.#in("waiting").filter(({ dueAt }) => dueAt <= now);
    const batch = due.sort((a, b) => a.dueAt - b.dueAt).slice(0, free);
    for (const each of batch) {
      if (each.tries >= DELIVERY_TRIES) this.#drop(each);
      else {
        each.dueAt = now + retryMs(++each.tries);
        this.#states.set(each, "sending");
      }
    }
    if (batch.length === 0) return;
    this.#save(() => {
      for (const each of batch) if (this.#states.has(each)) this.#send(each);
    });
  }

  #send(delivery: Waiting): void {
    const courier = this.#courier;
    this.#states.set(delivery, "sending");
    delivery.dueAt = courier.now() + retryMs(delivery.tries);
    let over = false;
    const failed = (error: unknown): void => {
      cancel();
      if (over || !this.#states.has(delivery)) return;
      over = true;
      const { to, id, tries } = delivery;
      courier.log({ event: "delivery-failed", to, id, tries, error });
      delivery.dueAt = courier.now() + (tries < DELIVERY_TRIES ? retryMs(tries) : 0);
      this.#states.set(delivery, "waiting");
      courier.remind();
    };
    const cancel = courier.after(DELIVERY_MS, () =>
      failed(new Error(`It had not finished after ${DELIVERY_MS / 1000} s.`)),
    );
    // One that succeeds after its time is up has been taken all the same.
    const taken = (answer: unknown): void => {
      cancel();
      if (!this.#states.delete(delivery)) return;
      this.#save();
      this.onTaken?.(delivery, answer);
    };
    try {
      const answer = courier.send(delivery, this);
      // Only a promise is waited for, since none settles while a test runs virtual time.
      if (typeof Object(answer).then === "function") Promise.resolve(answer).then(taken, failed);
      else taken(answer);
    } catch (error) {
      failed(error);
    }
  }

  #save(done: () => void = () => {}): void {
    // What is unsaved must not be stored without its checkpoint: after a kill, the match could end otherwise.
    this.#stale = this.#in("unsaved").length > 0;
    if (this.#stale) done();
    else this.#courier.save(this.#row(), done);
    this.#courier.remind();
  }

  #row(): SavedDeliveries {
    return { version: 1, waiting: Array.from(this.#states.keys(), (each) => ({ ...each })) };
  }

  #in(wanted: "unsaved" | "sending" | "waiting"): Waiting[] {
    return [...this.#states].flatMap(([each, state]) => (state === wanted ? [each] : []));
  }

  #drop(delivery: Waiting): void {
    this.#states.delete(delivery);
    const { to, id, body } = delivery;
    if (to === "onFinish") this.#logWhole(id, String(body));
    else this.#courier.log({ event: "replay-failed", error: `The end of ${id} was given up.` });
  }

  #logWhole(id: string, text: string): void {
    const characters = [...text];
    const parts = Math.ceil(characters.length / LOGGED_CHARACTERS);
    for (let part = 1; part <= parts; part++) {
      const json = characters.splice(0, LOGGED_CHARACTERS).join("");
      this.#courier.log({ event: "delivery-dropped", id, part, parts, json });
    }
  }
}

function retryMs(tries: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** (tries - 1), LONGEST_RETRY_MS);
}
