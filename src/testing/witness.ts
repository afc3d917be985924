// Compares what a player was shown with what happened. Both are read from scenes, in the same way:
// those that were drawn, and one for each tick as the room confirmed it. So it knows no game.

import type { Play } from "../client/play.ts";
import { type Scene, sceneOf } from "../client/scene/scene.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Types } from "../sim/define/types.ts";
import type { Handle } from "../sim/state/handle.ts";
import type { Sim } from "../sim/state/sim.ts";
import { countJumps, Lurches } from "./jumps.ts";

/** What is shown counts as true if it happened up to this long before, or after. */
const BEFORE_MS = 600;
const AFTER_MS = 300;
/** On a line too slow for that, it may be as late as the line makes news, and this much more. */
const GRACE_MS = 150;

/** By name, further things to ask of each scene. One happens whenever its answer turns true. */
export type Questions<G extends Types> = Readonly<Record<string, (scene: Scene<G>) => unknown>>;

export interface Tally {
  readonly shown: number;
  /** Shown, and never happened. Showing one thing twice makes the second untrue. */
  readonly untrue: number;
  /** Happened, and was never shown. */
  readonly missed: number;
}

export interface Testimony {
  /** Of an event, by its name; of a field that leaves its starting value, as `kind.field`; of a removal, as `kind.gone`. */
  tally(name: string, whose?: "mine" | "others"): Tally;
  /** Every name that has anything to tally. */
  readonly names: readonly string[];
  /** How often another's avatar visibly jumps, in a minute of watching one. */
  readonly jumpsPerMinute: number;
}

interface Fact {
  readonly subject: number;
  /** Whether its subject is the player's own avatar. */
  readonly mine: boolean;
  readonly tick: number;
  /** How far behind the present the room's news was running then. */
  readonly lagTicks: number;
}

/** What happens in a run of scenes. */
class Story<G extends Types> {
  readonly facts = new Map<string, Fact[]>();
  readonly lurches = new Lurches();
  readonly #questions: Questions<G>;
  #answers: Readonly<Record<string, boolean>> | undefined;
  #cast = new Map<number, { kind: string; mine: boolean; steps: readonly number[] }>();

  constructor(questions: Questions<G>) {
    this.#questions = questions;
  }

  add(scene: Scene<G>, lagTicks = 0): void {
    const { tick } = scene;
    const note = (name: string, subject = 0, mine = false): void => {
      const fact = { subject, mine, tick, lagTicks };
      if (!this.facts.get(name)?.push(fact)) this.facts.set(name, [fact]);
    };
    this.lurches.add(scene as unknown as Scene);
    const last = this.#cast;
    this.#cast = new Map();
    for (const entity of scene.entities) {
      const { id, kind, steps } = (entity as unknown as Handle).$row;
      const mine = id === scene.you?.id;
      const before = last.get(id)?.steps ?? steps;
      for (const { name, index } of kind.stepped) {
        const initial = kind.initial.steps[index];
        if (before[index] === initial && steps[index] !== initial)
          note(`${kind.name}.${name}`, id, mine);
      }
      this.#cast.set(id, { kind: kind.name, mine, steps: steps.slice() });
    }
    for (const [id, { kind, mine }] of last)
      if (!this.#cast.has(id)) note(`${kind}.gone`, id, mine);
    for (const { name, subject } of scene.events) {
      const id = subject?.id ?? 0;
      note(name, id, (this.#cast.get(id) ?? last.get(id))?.mine);
    }
    const answers: Record<string, boolean> = {};
    for (const [name, ask] of Object.entries(this.#questions)) {
      answers[name] = Boolean(ask(scene));
      if (answers[name] && this.#answers?.[name] === false) note(name);
    }
    this.#answers = answers;
  }
}

export class Witness<G extends Types> implements Testimony {
  readonly #shown: Story<G>;
  readonly #happened: Story<G>;
  /** Every name that could have anything to tally. A misspelt one would seem never to be untrue. */
  readonly #known: readonly string[];
  #tickRate = 0;
  #firstTick: number | undefined;
  #confirmedTick = 0;
  #lagTicks = 0;

  constructor(questions: Questions<G>, { events, entityKinds }: Ruleset) {
    this.#known = [
      ...events.map(({ name }) => name),
      ...entityKinds.flatMap(({ name, stepped }) =>
        [...stepped.map((field) => field.name), "gone"].map((it) => `${name}.${it}`),
      ),
      ...Object.keys(questions),
    ];
    this.#shown = new Story(questions);
    this.#happened = new Story(questions);
  }

  get names(): string[] {
    return [...new Set([...this.#shown.facts.keys(), ...this.#happened.facts.keys()])].sort();
  }

  get jumpsPerMinute(): number {
    const [drawn, real] = [this.#shown.lurches, this.#happened.lurches];
    const jumps = countJumps(drawn, real, this.#tickRate, this.#confirmedTick);
    return jumps && (jumps * 60) / drawn.seconds;
  }

  see(scene: Scene<G>, { timeline, clocks }: Play): void {
    // A game of turns predicts nothing.
    if (!timeline) return;
    this.#tickRate = scene.tickRate;
    this.#firstTick ??= scene.tick;
    this.#lagTicks = clocks.present - clocks.past;
    this.#shown.add(scene, this.#lagTicks);
    const first = Math.max(this.#confirmedTick + 1, timeline.oldest);
    for (let tick = first; tick < timeline.confirmed; tick++) {
      this.#happened.add(asItWas(timeline.at(tick), scene.seat?.id ?? 0) as unknown as Scene<G>);
      this.#confirmedTick = tick;
    }
  }

  tally(name: string, whose?: "mine" | "others"): Tally {
    if (!this.#known.includes(name))
      throw new Error(`There is no "${name}" to tally. There is: ${this.#known.join(", ")}.`);
    const ticks = (ms: number): number => (ms * this.#tickRate) / 1000;
    const before = (lagTicks: number): number =>
      Math.max(ticks(BEFORE_MS), lagTicks + ticks(GRACE_MS));
    const after = ticks(AFTER_MS);
    const factsOf = ({ facts }: Story<G>): Fact[] =>
      (facts.get(name) ?? []).filter(({ mine }) => !whose || mine === (whose === "mine"));
    const unshown = new Set(factsOf(this.#happened));
    const tally = { shown: 0, untrue: 0, missed: 0 };
    for (const { subject, tick, lagTicks } of factsOf(this.#shown)) {
      const real = [...unshown].find(
        (it) =>
          it.subject === subject && it.tick >= tick - before(lagTicks) && it.tick <= tick + after,
      );
      if (real) unshown.delete(real);
      // The room has yet to say.
      else if (tick + after > this.#confirmedTick) continue;
      else tally.untrue++;
      tally.shown++;
    }
    for (const { tick } of unshown) {
      if (tick > (this.#firstTick ?? 0) && tick + before(this.#lagTicks) < this.#confirmedTick)
        tally.missed++;
    }
    return tally;
  }
}

function asItWas(sim: Sim, seatId: number): Scene {
  return sceneOf(sim, {
    present: sim.tick,
    seatId,
    following: 0,
    rows: sim.ruleset.entityKinds.flatMap((kind) => sim.table(kind).rows),
    events: sim.events ?? [],
    result: undefined,
    timeOf: () => undefined,
  });
}
