import type {
  Avatar,
  Entity,
  EventName,
  EventValues,
  Globals,
  Identified,
  KindName,
  Phase,
  Sealed,
  Seat,
  Setup,
  Types,
} from "../../sim/define/types.ts";
import type { Row } from "../../sim/state/row.ts";
import type { GameEvent, Sim } from "../../sim/state/sim.ts";
import type { Moment } from "../net/clocks.ts";
import type { Timeline } from "../predict/timeline.ts";
import { DrawnEntities } from "./entities.ts";
import { EventPlayer } from "./events.ts";
import type { SceneResult } from "./result.ts";

export type SceneEvent<G extends Types> = {
  [Name in EventName<G>]: {
    readonly name: Name;
    readonly values: EventValues<G, Name>;
    /** As it was when the event happened. */
    readonly subject: Entity<G> | undefined;
  };
}[EventName<G>];

/** Everything to draw at one moment. The next scene reuses its entities, so keep only copies. */
export interface Scene<G extends Types = Types> extends Setup<G["config"], G["level"]> {
  /** The present, with a fraction. */
  readonly tick: number;
  readonly tickRate: number;
  readonly phase: Phase;
  readonly phaseStart: number;
  /** Of the match, from 1. */
  readonly round: number;
  /** Until the phase ends by itself, if it will. */
  readonly secondsLeft: number | undefined;
  /** Whether the host may start a match. */
  readonly startable: boolean;
  /** During the results. */
  readonly result: SceneResult<G> | undefined;
  readonly globals: Sealed<Globals<G>>;
  /** All of them or, with an area of interest, the leaders and those nearby. */
  readonly seats: readonly Seat<G>[];
  /** How many there are in the whole room. */
  readonly seated: number;
  readonly seat: Seat<G> | undefined;
  readonly you: Avatar<G> | undefined;
  /** Whom the camera should follow: you, or else the player whom you are watching. */
  readonly focus: Avatar<G> | undefined;
  readonly entities: readonly Entity<G>[];
  /** Those that have happened since the previous scene. */
  readonly events: readonly SceneEvent<G>[];
  all<K extends KindName<G>>(kind: K): Entity<G, K>[];
  /** The tick at which an entity is drawn. Compare its own timers with this, not with `tick`. */
  tickOf(entity: Identified): number;
}

/** Makes scenes from a timeline. */
export class SceneBuilder {
  readonly #timeline: Timeline;
  readonly #seatId: number;
  readonly #entities: DrawnEntities;
  readonly #events: EventPlayer;

  constructor(timeline: Timeline, seatId: number) {
    this.#timeline = timeline;
    this.#seatId = seatId;
    this.#entities = new DrawnEntities(timeline, seatId);
    this.#events = new EventPlayer(timeline, seatId);
  }

  build(moment: Moment, following: number, result?: SceneResult): Scene {
    const { present } = moment;
    const sim = this.#timeline.at(Math.floor(present));
    const rows = this.#entities.update(moment);
    const timeOf = (id: number): number | undefined => this.#entities.timeOf(id);
    const events = this.#events.due(present, timeOf);
    return sceneOf(sim, { present, seatId: this.#seatId, following, rows, events, result, timeOf });
  }
}

/** What a scene has besides its world. */
interface Contents {
  readonly present: number;
  readonly seatId: number;
  readonly following: number;
  /** The entities, as they are to be drawn. */
  readonly rows: readonly Row[];
  readonly events: readonly GameEvent[];
  readonly result: SceneResult | undefined;
  timeOf(id: number): number | undefined;
}

export function sceneOf(sim: Sim, contents: Contents): Scene {
  const { present, seatId, following, rows, events, result, timeOf } = contents;
  const { ruleset, lifecycle } = sim;
  const avatarOf = (owner: number): unknown =>
    rows.find((row) => owner !== 0 && row.kind === ruleset.avatar && row.owner === owner)?.handle;
  const you = avatarOf(seatId);
  // Handles get their fields from the game at run time; Scene<G> gives them their types.
  const scene: Record<keyof Scene, unknown> = {
    config: ruleset.config,
    level: ruleset.level,
    tick: present,
    tickRate: ruleset.tickRate,
    phase: lifecycle.$phase,
    phaseStart: lifecycle.$phaseStart,
    round: sim.world.round,
    secondsLeft: lifecycle.$phaseEnd
      ? Math.max(0, lifecycle.$phaseEnd - present) / ruleset.tickRate
      : undefined,
    startable: lifecycle.$startable,
    result: lifecycle.$phase === "results" ? result : undefined,
    globals: sim.globals.handle,
    seats: sim.table(ruleset.seat).handles,
    seated: lifecycle.$seated,
    seat: seatId === 0 ? undefined : sim.get(seatId)?.handle,
    you,
    focus: you ?? avatarOf(following),
    entities: rows.map((row) => row.handle),
    events: events.map(({ kind, cells, subject }) => ({
      name: kind.name,
      values: kind.unpack(cells),
      subject: subject.kind === ruleset.globals ? undefined : subject.handle,
    })),
    all: (name: string) => rows.filter((row) => row.kind.name === name).map((row) => row.handle),
    tickOf: ({ id }: Identified) => timeOf(id) ?? present,
  };
  return scene as Scene;
}
