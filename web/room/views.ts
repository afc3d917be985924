import { type Signal, signal } from "@preact/signals";
import type { Game } from "../../src/sim/define/game.ts";
import { PORTAL } from "../address.ts";
import { keepAsking, type Refusal, type Settled } from "../asking/ask.ts";
import { loadCode, needsReload } from "../asking/code.ts";
import { preload } from "../kit/assets.ts";
import type { GameView } from "../kit/view.ts";
import type { Site } from "../site.ts";
import { reloadOnce } from "./reload.ts";

/** The views of the games that a room plays, each fetched when it is first needed. */
export class Views {
  /** Why the one that is needed has not come. It is being asked for again. */
  readonly problem: Signal<Refusal | undefined> = signal();
  readonly #site: Site;
  readonly #loaded = new Map<string, GameView>();
  #wanted: AbortController | undefined;

  constructor(site: Site) {
    this.#site = site;
  }

  get(id: string): GameView | undefined {
    return this.#loaded.get(id);
  }

  /** Takes the place of any earlier load, which then never resolves. */
  load(id: string): Promise<Game> {
    this.#wanted?.abort();
    this.#wanted = new AbortController();
    const { signal } = this.#wanted;
    return new Promise((resolve) => {
      const hear = (answer: Settled<GameView>): void => {
        if (answer.state === "done") {
          this.#loaded.set(id, answer.value);
          this.stop();
          resolve(answer.value.game);
        } else if (!(needsReload(answer.refusal) && reloadOnce(this.#site.build.id))) {
          this.problem.value = answer.refusal;
        }
      };
      keepAsking(() => loadCode(() => this.#fetch(id)), hear, signal);
    });
  }

  stop(): void {
    this.#wanted?.abort();
    this.problem.value = undefined;
  }

  async #fetch(id: string): Promise<GameView> {
    const { views } = this.#site;
    if (!Object.hasOwn(views, id)) {
      throw new Error(
        PORTAL
          ? `This copy is out of date: it has no game "${id}".`
          : `The page lists no view for "${id}".`,
      );
    }
    const { default: view } = await views[id]();
    await preload(view.assets);
    return view;
  }
}
