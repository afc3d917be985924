import type { Report } from "../../room/reports/listing.ts";
import type { Env } from "../bindings.ts";
import { within } from "../stubs.ts";

const TIMEOUT_MS = 3000;

/** Carries one room's reports to the directories, in order. Those that queue up are merged. */
export class DirectoryReports {
  readonly #env: Env;
  readonly #code: string;
  readonly #region: string | undefined;
  /** By game, since a room that changes its game reports to two directories. */
  readonly #waiting = new Map<string, Report>();
  #sending: Promise<void> | undefined;

  constructor(env: Env, code: string, region: string | undefined) {
    this.#env = env;
    this.#code = code;
    this.#region = region;
  }

  /** Never rejects: a room plays on without its directory, and will soon report again. */
  send(report: Report): Promise<void> {
    const arrivals = report.arrivals + (this.#waiting.get(report.game)?.arrivals ?? 0);
    this.#waiting.set(report.game, { ...report, arrivals });
    this.#sending ??= this.#drain();
    return this.#sending;
  }

  async #drain(): Promise<void> {
    for (const [game, report] of this.#waiting) {
      this.#waiting.delete(game);
      await within(TIMEOUT_MS, this.#deliver(report)).catch((error) =>
        console.warn({ event: "report-failed", game, room: this.#code, error: String(error) }),
      );
    }
    this.#sending = undefined;
  }

  async #deliver(report: Report): Promise<void> {
    await this.#env.DIRECTORY.getByName(report.game).report(this.#code, this.#region, report);
  }
}
