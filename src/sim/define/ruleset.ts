// A game, fixed to one config and one level, and compiled into what the engine works from.

import { MAX_NAME_CODE_POINTS } from "../../base/names.ts";
import { checkNames, checkRules } from "./checks.ts";
import { ConfigError } from "./config.ts";
import { type Audience, choice, type Fields, flag, int, ownerOnly, text, tick } from "./fields.ts";
import type { Game, InterestSettings, MatchSettings, RoomSettings } from "./game.ts";
import { DRAW_COUNTS, SPAWN_COUNTS } from "./ids.ts";
import { Kind } from "./kind.ts";
import { type Column, Layout, type Plain } from "./layout.ts";
import {
  type Declaration,
  PHASES,
  type Phase,
  type Setup,
  type Types,
  type World,
} from "./types.ts";

/** The engine's share of a seat's fields. */
export interface SeatFields {
  name: string;
  score: number;
  bot: boolean;
  host: boolean;
  away: boolean;
}

const SEAT_FIELDS: Record<keyof SeatFields, Fields[string]> = {
  name: text(MAX_NAME_CODE_POINTS),
  score: int(-9_999_999, 9_999_999),
  bot: flag(),
  host: flag(),
  away: flag(),
};

/** The engine's share of the globals. The `$` keeps them clear of any name that a game picks. */
export interface Lifecycle {
  $phase: Phase;
  $phaseStart: number;
  /** The tick at which the phase ends by itself, or 0 if it does not. */
  $phaseEnd: number;
  /** Whether the host may start a match now. */
  $startable: boolean;
  /** How many seats are taken, which a viewer who is sent only some of them cannot count. */
  $seated: number;
  /** How many rounds of this match are over. An endless game has no such field. */
  $rounds?: number;
}

const LIFECYCLE_FIELDS: Record<Exclude<keyof Lifecycle, "$rounds">, Fields[string]> = {
  $phase: choice(PHASES),
  $phaseStart: tick(),
  $phaseEnd: tick(),
  $startable: flag(),
  $seated: int(0, 0xffff),
};

const ROUND_FIELDS: Fields = { $rounds: int(0, 9999) };

const MATCH_DEFAULTS: MatchSettings = {
  minPlayers: 2,
  lateJoin: false,
  countdownMs: 3000,
  longestWaitMs: 50_000,
};

/** About the longest that an input waits in the room, on a line with 30 ms of jitter. */
const FORETELL_MS = 80;

/** Two kinds that can touch, and the game's hook for it. */
export interface Pairing {
  readonly first: Kind;
  readonly second: Kind;
  readonly touch: (a: never, b: never, world: World<Types>) => void;
}

/** Something that a game did wrong, and that the engine put right or let pass. */
export interface Mistake {
  readonly game: string;
  readonly kind: string;
  readonly field: string;
  readonly tick: number;
  readonly problem: string;
}

/** Each says what is wrong with a value, if its field cannot hold it. */
interface ValueChecks {
  problemWith(column: Column, value: unknown): string | undefined;
  problemWithItem(column: Column, index: number, value: unknown): string | undefined;
}

export class EventKind extends Layout {
  constructor(
    name: string,
    readonly index: number,
    fields: Fields,
    readonly audience: Audience,
    readonly outcome: boolean,
  ) {
    super(name, fields);
  }
}

function extend(what: string, engine: Fields, game: Fields = {}): Fields {
  checkNames(what, Object.keys(game), engine);
  return { ...game, ...engine };
}

export class Ruleset implements Setup<unknown, unknown> {
  readonly levelId: string;
  readonly level: unknown;

  /** As the game gave them. The members below have defaults and bounds applied. */
  readonly room: RoomSettings;
  readonly seats: number;
  readonly humans: number;
  readonly bots: number;
  readonly tickRate: number;
  readonly tickMs: number;
  readonly frameTicks: number;
  /** How far ahead a frame may tell of an input. Only a foreseen avatar, which every viewer holds, is told of. */
  readonly foretellTicks: number;
  readonly match: MatchSettings | undefined;
  readonly interest: InterestSettings | undefined;
  readonly away: NonNullable<RoomSettings["away"]>;
  /** Whether it has no avatar, so that players and bots act only by commands. */
  readonly avatarless: boolean;
  /** Whether it has no tick either, which makes it a game of turns. */
  readonly turns: boolean;

  readonly globals: Kind;
  readonly seat: Kind;
  /** In a game that has none, a kind that no row has. */
  readonly avatar: Kind;
  readonly entityKinds: readonly Kind[];
  /** The globals, the seats and the entity kinds, each at its index. */
  readonly kinds: readonly Kind[];
  pairings: readonly Pairing[];
  readonly events: readonly EventKind[];
  readonly commands: ReadonlyMap<string, Layout>;
  readonly timers: readonly { readonly column: Column; run(world: World<Types>): void }[];
  readonly input: Layout;
  readonly restingInput: Plain;
  readonly profile: Layout;
  readonly data: Layout;
  /** The values of `data`. A room sets them before it opens a match, and clients never have them. */
  roomData: Plain;
  /** Set in development and in tests, to be told of what would otherwise be quietly put right. */
  onMistake: ((mistake: Mistake) => void) | undefined = undefined;
  /** Likewise, for what is allowed but seldom meant. */
  onWarning: ((warning: Mistake) => void) | undefined = undefined;
  /** Set with those two, so that a page does not load what it never runs. */
  valueChecks: ValueChecks | undefined = undefined;

  constructor(
    readonly game: Game,
    readonly config: unknown = game.config.defaults,
    levelId?: string,
  ) {
    const levels = game.levels(config);
    if (Object.keys(levels).length === 0) throw new ConfigError(`${game.name} has no levels.`);
    this.levelId = levelId ?? Object.keys(levels)[0];
    if (!Object.hasOwn(levels, this.levelId)) {
      const known = Object.keys(levels).join(", ");
      throw new ConfigError(`${game.name} has no level "${levelId}"; its levels are ${known}.`);
    }
    this.level = levels[this.levelId];

    const room = typeof game.room === "function" ? game.room(this) : game.room;
    this.room = room;
    this.seats = room.seats;
    this.humans = Math.min(room.humans ?? room.seats, room.seats);
    this.bots = game.bot ? Math.min(room.bots ?? 3, room.seats - 1) : 0;
    this.tickRate = room.tickRate ?? 60;
    this.tickMs = 1000 / this.tickRate;
    this.frameTicks = Math.max(1, Math.round(this.tickRate / (room.frameRate ?? 30)));
    const fields = typeof game.fields === "function" ? game.fields(this) : game.fields;
    const declared: Partial<Declaration> = fields;
    this.avatarless = declared.avatar === undefined;
    this.turns = this.avatarless && room.tickRate === undefined;
    const countdownMs = this.turns ? 0 : MATCH_DEFAULTS.countdownMs;
    this.match = room.match && { ...MATCH_DEFAULTS, countdownMs, ...room.match };
    this.interest = room.interest;
    const usual = this.avatarless ? "stay" : "withdraw";
    this.away = room.away === "stay" || (room.away === "bot" && game.bot) ? room.away : usual;

    this.globals = new Kind(
      "$globals",
      0,
      extend(
        "The globals",
        { ...LIFECYCLE_FIELDS, ...(room.match && ROUND_FIELDS) },
        declared.globals,
      ),
    );
    this.seat = new Kind("$seat", 1, extend("A seat", SEAT_FIELDS, declared.seat));
    this.entityKinds = Object.entries(declared.kinds ?? {}).map(([name, fields], i) => {
      const rules = game.kinds?.[name];
      const engine: Fields = {
        ...(name === declared.avatar && {
          $spawns: ownerOnly(int(0, SPAWN_COUNTS - 1)),
          $draws: ownerOnly(int(0, DRAW_COUNTS - 1)),
        }),
        ...(rules?.foreseen && { $knownAt: tick() }),
      };
      return new Kind(name, 2 + i, extend(name, engine, fields), rules);
    });
    this.kinds = [this.globals, this.seat, ...this.entityKinds];
    this.avatar =
      declared.avatar === undefined ? new Kind("$avatar", -1, {}) : this.kind(declared.avatar);
    this.foretellTicks = this.avatar.knownAt ? this.ticks(FORETELL_MS) : 0;
    this.pairings = this.entityKinds.flatMap((first) =>
      Object.entries(first.rules.touch ?? {}).flatMap(([name, touch]) =>
        touch ? { first, second: this.kind(name), touch } : [],
      ),
    );

    const audiences: Partial<Record<string, Audience>> = game.audiences ?? {};
    const outcomes: readonly string[] = game.outcomes ?? [];
    this.events = Object.entries(declared.events ?? {}).map(
      ([name, fields], i) =>
        new EventKind(name, i, fields, audiences[name] ?? "all", outcomes.includes(name)),
    );
    this.commands = new Map(
      Object.entries(declared.commands ?? {}).map(([name, fields]) => [
        name,
        new Layout(name, fields),
      ]),
    );
    this.timers = Object.entries(game.timers ?? {}).map(([name, run]) => {
      const column = this.globals.column(name) as Column;
      return { column, run: run as (world: World<Types>) => void };
    });
    this.input = new Layout("input", declared.input ?? {});
    this.profile = new Layout("profile", declared.profile ?? {});
    this.data = new Layout("data", declared.data ?? {});
    this.restingInput = this.input.unpack(this.input.blank());
    this.roomData = this.data.unpack(this.data.blank());
    checkRules(this);
  }

  kind(name: string): Kind {
    return this.#named(this.entityKinds, "kind", name);
  }

  event(name: string): EventKind {
    return this.#named(this.events, "event", name);
  }

  ticks(ms: number): number {
    return Math.round((ms * this.tickRate) / 1000);
  }

  #named<T extends Layout>(layouts: readonly T[], what: string, name: string): T {
    for (const layout of layouts) if (layout.name === name) return layout;
    throw new Error(`${this.game.id} declares no ${what} named "${name}".`);
  }
}
