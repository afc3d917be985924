// The authoritative game, as a deterministic machine with two ways in: `apply` and `step`. All else
// only reads it. So a checkpoint, with the actions and inputs since, gives the same match again.

import type { Skill } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Phase } from "../sim/define/types.ts";
import { rehearseControls, rehearseMoves } from "../sim/dev/rehearsal.ts";
import { Random } from "../sim/maths/random.ts";
import { resolveContacts } from "../sim/state/contacts.ts";
import type { Row } from "../sim/state/row.ts";
import { Sim, seatFields } from "../sim/state/sim.ts";
import { control, move } from "../sim/state/step.ts";
import type { Action, Inputs, Outcome } from "./actions.ts";
import { Bots, type Plan } from "./bots.ts";
import { checkSaved, loadMatch, type SavedMatch, saveMatch } from "./checkpoint.ts";
import { runChat, runCommand, runTimer } from "./hooks.ts";
import { Phases } from "./phases.ts";
import { type Result, Results } from "./result.ts";
import { Rewind } from "./rewind.ts";
import { Seats } from "./seats.ts";
import { Turns } from "./turns.ts";

const NO_INPUTS: Inputs = new Map();
const RUNS_HOOKS: ReadonlySet<Action["type"]> = new Set([
  "sit",
  "leave",
  "bots",
  "command",
  "chat",
  "act",
]);

export class Match {
  readonly sim: Sim;
  readonly #bots: Bots;
  readonly #seats: Seats;
  readonly #phases: Phases;
  readonly #results: Results;
  readonly #rewind: Rewind;
  /** Only in a game with no avatar. */
  readonly #turns: Turns | undefined;
  #moves = 0;

  private constructor(
    readonly ruleset: Ruleset,
    random: Random,
  ) {
    this.sim = new Sim(ruleset, {
      random,
      asSeenBy: (seatId, row) => this.#rewind.position(seatId, row),
      finish: (placeOf, seats) => this.#phases.finish(placeOf, seats),
      nextRound: () => this.#phases.endRound(),
      departed: () => [...this.#seats.departed.players.keys()],
    });
    this.#bots = new Bots(this.sim);
    this.#seats = new Seats(this.sim, this.#bots);
    this.#results = new Results(this.sim, this.#seats);
    this.#phases = new Phases(this.sim, this.#seats, this.#bots, this.#results);
    this.#rewind = new Rewind(this.sim);
    if (ruleset.avatarless) this.#turns = new Turns(this.sim, this.#bots);
  }

  /** `lastId` is that of the room's previous match, which no id here will then repeat. */
  static open(ruleset: Ruleset, random: Random, lastId = ""): Match {
    const match = new Match(ruleset, random);
    match.#results.matchId = lastId;
    match.#phases.open();
    return match;
  }

  /** Throws a CheckpointError if `stored` is not a checkpoint of this game and level. */
  static restore(ruleset: Ruleset, stored: unknown): Match {
    const saved = checkSaved(ruleset, stored);
    const match = new Match(ruleset, new Random(saved.random));
    loadMatch(match.sim, match.#bots, saved);
    match.#seats.load(saved.players, saved.departed);
    match.#results.load(saved.matchId, saved.result);
    match.#phases.held = saved.held;
    match.#rewind.load(saved.rewind);
    match.apply({ type: "choose", public: false, ...saved.choices });
    return match;
  }

  save(): SavedMatch {
    const { public: listed, bots, skill } = this.#phases.choices;
    return {
      ...saveMatch(this.sim, this.#bots),
      choices: { public: listed, bots, skill },
      rewind: this.#rewind.save(),
      ...this.#seats.save(),
      matchId: this.id,
      result: this.#results.save(),
      held: this.#phases.held,
    };
  }

  /** Changes at each countdown. */
  get id(): string {
    return this.#results.matchId;
  }

  /** How the last match to finish ended. It is kept until another does. */
  get result(): Result | undefined {
    return this.#results.latest;
  }

  get phase(): Phase {
    return this.sim.lifecycle.$phase;
  }

  /** Rises as the match goes on: with each tick or, in a game of turns, with each move. */
  get revision(): number {
    return this.ruleset.turns ? this.#moves : this.sim.tick;
  }

  /** In a game of turns, when it next has something to do by itself. */
  get dueTick(): number {
    return this.#turns?.dueTick ?? Infinity;
  }

  get bots(): { readonly skill: Skill; readonly plans: ReadonlyMap<number, Plan> } {
    return this.#bots;
  }

  /** Who may sit down, and how many bots belong beside them. */
  get seating(): Pick<Phases, "admits" | "botsBeside" | "botsWanted"> {
    return this.#phases;
  }

  /** Who holds a seat, or held it last. Null for a bot. */
  playerOf(seat: Row): string | null {
    return this.#seats.playerOf(seat);
  }

  /** An action about a seat that has gone does nothing. Throws whatever a game's hook throws. */
  apply(action: Action): Outcome {
    this.#results.fix();
    const outcome = this.#perform(action);
    this.#phases.turnRound();
    return outcome;
  }

  #perform(action: Action): Outcome {
    const { sim, ruleset } = this;
    const seat = "seat" in action ? sim.seat(action.seat) : undefined;
    // The order in which a hook finds its neighbours must not depend on an index that is not saved.
    if (RUNS_HOOKS.has(action.type)) sim.forgetPositions();
    switch (action.type) {
      case "choose":
        this.#phases.choices = action;
        this.#bots.skill = action.skill ?? "easy";
        break;
      case "pace":
        sim.frameTicks = action.frameTicks;
        break;
      case "sit":
        // Bots stay for the results, where they may be all that fills a room.
        if (sim.seats.length >= ruleset.seats) break;
        return { seat: this.#seats.add(action.name, action.player, action.profile).id };
      case "leave":
        if (!seat) break;
        this.#seats.remove(seat, action.lapsed);
        this.#afterMove();
        break;
      case "rename":
        if (seat) seatFields(seat).name = action.name;
        break;
      case "host":
        if (seat) seatFields(seat).host = action.host;
        break;
      case "away":
        if (seat) seatFields(seat).away = action.away;
        this.#moves++;
        break;
      case "bots":
        this.#seats.setBots(action.count);
        break;
      case "command": {
        const refused = seat && runCommand(sim, seat, action.name, action.values);
        if (refused) return { refused };
        this.#afterMove();
        break;
      }
      case "chat": {
        const outcome = runChat(sim, seat, action.text);
        if (!outcome.refused) this.#afterMove();
        return outcome;
      }
      case "time":
        sim.tick = Math.max(sim.tick, action.tick);
        break;
      case "act":
        this.#turns?.act();
        this.#afterMove();
        break;
      case "start":
        this.#phases.start();
        this.#moves++;
        break;
      case "wait":
        this.#phases.wait();
        this.#phases.held = true;
        this.#moves++;
        break;
      case "review": {
        const calledOff = this.#review(action.queued ?? 0);
        if (calledOff) return { calledOff };
      }
    }
    return {};
  }

  /** Runs one tick. */
  step(inputs: Inputs = NO_INPUTS): void {
    const { sim, ruleset } = this;
    this.#results.fix();
    this.#rewind.begin(inputs);
    if (ruleset.onMistake) rehearseMoves(sim);
    move(sim);
    resolveContacts(sim);
    const checkControls = ruleset.onMistake && rehearseControls(sim, inputs);
    this.#bots.ration();
    for (const seat of sim.seats) {
      const avatar = seat.partner;
      if (avatar) control(sim, avatar, this.#inputFor(seat, avatar, inputs));
    }
    checkControls?.();
    // One call for each timer, so that one which sets itself for the present cannot run for ever.
    for (const _ of ruleset.timers) if (this.#inPlay) runTimer(sim);
    if (this.#inPlay) this.#turns?.moveBot();
    if (this.#inPlay) ruleset.game.rules?.(sim.world);
    this.#phases.turnRound();
    if (this.phase === "playing" || this.phase === "countdown") this.#seats.spawn();
    this.#rewind.record();
    sim.refreshPositions();
  }

  get #inPlay(): boolean {
    return this.phase === "playing" && !this.#phases.roundOver;
  }

  /** In a game of turns, what a tick would do after a move. */
  #afterMove(): void {
    if (!this.ruleset.turns) return;
    this.#moves++;
    if (this.#inPlay) this.ruleset.game.rules?.(this.sim.world);
  }

  #review(queued: number): string | undefined {
    const before = this.ruleset.turns && this.#agenda;
    const calledOff = this.#phases.review(queued);
    this.#turns?.plan();
    if (before && before !== this.#agenda) this.#moves++;
    return calledOff;
  }

  /** All that a review may change. */
  get #agenda(): string {
    const { $phase, $startable } = this.sim.lifecycle;
    return `${$phase} ${$startable} ${this.dueTick}`;
  }

  #inputFor(seat: Row, avatar: Row, inputs: Inputs): Plain {
    if (this.#bots.plays(seat)) return this.#bots.inputFor(avatar);
    return inputs.get(seat.id)?.input ?? this.ruleset.restingInput;
  }
}
