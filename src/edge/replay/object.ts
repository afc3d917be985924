import { DurableObject } from "cloudflare:workers";
import { isOvertaken, type Label, type Piece, type Stored } from "../../room/replays/archive.ts";
import type { Env, Methods, ReplayRpc } from "../bindings.ts";
import { withReplay } from "../calls.ts";
import { replayCapBytes, replayMs } from "../variables.ts";
import { ReplayFile, type Summary } from "./file.ts";
import { type Entry, LEDGER, type Listed, type Policy, ReplayLedger } from "./ledger.ts";

/** A page loads a replay whole. One that would be larger is cut off. */
export const MAX_REPLAY_BYTES = 16_000_000;
/** A replay that the owner has deleted is refused for as long as its room might send more of it. */
const BARRED_MS = 31 * 24 * 3_600_000;

/** A match that goes on for longer starts its replay's days afresh. Doing so at every flush would cost rows. */
const RENEW_AFTER_MS = 3_600_000;

/** Each replay has one, which its own alarm deletes. One more keeps the ledger. */
export class Replay extends DurableObject<Env> implements Methods<ReplayRpc> {
  readonly #file = new ReplayFile(this.ctx.storage.kv);
  #opened: ReplayLedger | undefined;
  #sweeping = false;

  // One replay

  store(label: Label, piece: Piece): Promise<Stored> {
    // Nothing may come between asking the ledger and writing.
    return this.ctx.blockConcurrencyWhile(async () => {
      const before = this.#file.summary;
      const { index, seconds, ended } = piece;
      // With no beginning here, it has been deleted.
      if (this.ctx.storage.kv.get("barred") || (!before && index > 0)) return false;
      if (isOvertaken(piece, before)) return "overtaken";
      const at = before && Date.now() < before.at + RENEW_AFTER_MS ? before.at : Date.now();
      const bytes = this.#file.bytesWith(piece);
      const summary = { ...label, at, seconds, bytes, ended };
      if (bytes > MAX_REPLAY_BYTES) return false;
      if (!(await withReplay(this.env, LEDGER, async (it) => it.enter(summary)))) return false;
      this.#file.write(piece, summary);
      if (!before) await this.ctx.storage.setAlarm(at + replayMs(this.env));
      return true;
    });
  }

  summary(): Summary | undefined {
    return this.#unexpired;
  }

  read(): ReadableStream {
    return this.#file.read().stream();
  }

  remove(): Promise<boolean> {
    return this.ctx.blockConcurrencyWhile(async () => {
      const found = this.#unexpired !== undefined;
      await this.#discard();
      this.ctx.storage.kv.put("barred", { version: 1 });
      await this.ctx.storage.setAlarm(Date.now() + BARRED_MS);
      return found;
    });
  }

  erase(): Promise<void> {
    return this.ctx.storage.deleteAll();
  }

  override async alarm(): Promise<void> {
    const summary = this.#unexpired;
    // The owner may have lengthened its life.
    if (summary) await this.ctx.storage.setAlarm(summary.at + replayMs(this.env) + 1);
    else await this.#discard();
  }

  get #unexpired(): Summary | undefined {
    const { summary } = this.#file;
    return summary && summary.at >= this.#policy.oldestAt ? summary : undefined;
  }

  /** If the ledger cannot be told, the replay stays, so that the next try knows what to tell it. */
  async #discard(): Promise<void> {
    const { summary } = this.#file;
    if (summary)
      await withReplay(this.env, LEDGER, async (it) => it.strike(summary.shelf, summary.id));
    await this.erase();
  }

  // The ledger

  enter(entry: Entry): boolean {
    const fits = this.#ledger.enter(entry, this.#policy);
    void this.#sweep();
    return fits;
  }

  strike(shelf: string, id: string): void {
    this.#ledger.strike(shelf, id);
  }

  list(shelf: string): Listed[] {
    return this.#ledger.list(shelf, this.#policy);
  }

  get #ledger(): ReplayLedger {
    this.#opened ??= new ReplayLedger(this.ctx.storage);
    return this.#opened;
  }

  get #policy(): Policy {
    return { capBytes: replayCapBytes(this.env), oldestAt: Date.now() - replayMs(this.env) };
  }

  /** Empties the replays that have had to make space. What a failure leaves, the next sweep finds. */
  async #sweep(): Promise<void> {
    if (this.#sweeping) return;
    this.#sweeping = true;
    try {
      for (let next = this.#ledger.leaving; next; next = this.#ledger.leaving) {
        await withReplay(this.env, next.id, (it) => it.erase());
        this.#ledger.strike(next.shelf, next.id);
      }
    } catch (error) {
      console.warn({ event: "replay-failed", error: String(error) });
    } finally {
      this.#sweeping = false;
    }
  }
}
