import type { Header } from "../../replay/header.ts";
import type { Replay } from "../../replay/reader.ts";
import type { Game } from "../../sim/define/game.ts";
import type { GameEvent, Sim } from "../../sim/state/sim.ts";
import type { SceneResult } from "../scene/result.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import { blend } from "./blend.ts";
import { Restaging } from "./restage.ts";

/** The frame that is being drawn and those on either side, with one to spare. */
const WORLDS_KEPT = 4;

/** Makes the same scenes from a replay as a spectator's client makes from a room. */
export class ReplayScenes {
  readonly #game: Game;
  readonly #config: unknown;
  readonly #restagings = new Map<Header, Restaging>();
  readonly #worlds = new Map<number, Sim | undefined>();
  readonly #result: SceneResult | undefined;

  /** `config` is the game's as it is today. Throws if today's game cannot use the old level. */
  constructor(
    readonly replay: Replay,
    game: Game,
    config: unknown,
  ) {
    this.#game = game;
    this.#config = config;
    for (const header of replay.headers) this.#restaging(header);
    this.#result = this.#readResult();
  }

  /** A frame as a world, with the events that led up to it. Nothing if it cannot be read. */
  world(number: number): Sim | undefined {
    const worlds = this.#worlds;
    const sim = worlds.has(number) ? worlds.get(number) : this.#build(number);
    worlds.delete(number);
    worlds.set(number, sim);
    if (worlds.size > WORLDS_KEPT) worlds.delete([...worlds.keys()][0]);
    return sim;
  }

  at(ms: number, following: number, events: readonly GameEvent[] = []): Scene | undefined {
    const { replay } = this;
    const number = replay.frameAt(ms);
    const [before, from, to] = [-1, 0, 1].map((offset) => this.world(number + offset));
    if (!from) return undefined;
    const { turns, tickMs } = from.ruleset;
    const since = ms - replay.times[number];
    const share = to && !turns ? since / (replay.times[number + 1] - replay.times[number]) : 0;
    return sceneOf(from, {
      present: Math.min(from.tick + since / tickMs, Math.max(from.tick, to?.tick ?? 0)),
      seatId: 0,
      following,
      rows: blend({ before, from, to, share }),
      events,
      result: this.#result,
      timeOf: () => undefined,
    });
  }

  #restaging(header: Header): Restaging {
    const made = this.#restagings.get(header) ?? new Restaging(this.#game, this.#config, header);
    this.#restagings.set(header, made);
    return made;
  }

  #build(number: number): Sim | undefined {
    const frame = this.replay.frame(number);
    if (!frame) return undefined;
    const restaging = this.#restaging(frame.header);
    const sim = restaging.world(frame.rows, frame.tick);
    sim.events = frame.events.flatMap((event) => restaging.event(event, sim) ?? []);
    return sim;
  }

  #readResult(): SceneResult | undefined {
    const recorded = this.replay.ending?.result;
    if (!recorded) return undefined;
    const sim = this.#restaging(recorded.header).world(recorded.rows, 0);
    const standings = recorded.standings.flatMap(([id, place]) => {
      const seat = sim.seat(id)?.handle;
      return seat ? { seat, place } : [];
    });
    const result: Record<keyof SceneResult, unknown> = {
      id: recorded.id,
      placedBy: recorded.placedBy,
      standings,
      seated: standings.length,
      seat: undefined,
      globals: sim.globals.handle,
    };
    return result as SceneResult;
  }
}
