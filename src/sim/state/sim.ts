import type { Cells } from "../define/cells.ts";
import {
  CHILDREN,
  childOf,
  DRAW_COUNTS,
  GLOBALS_ID,
  makeId,
  ROOTS,
  rootOf,
  SPAWN_COUNTS,
} from "../define/ids.ts";
import type { Kind } from "../define/kind.ts";
import type { EventKind, Lifecycle, Ruleset, SeatFields } from "../define/ruleset.ts";
import type { Types, World } from "../define/types.ts";
import type { Point } from "../maths/exact.ts";
import { Random } from "../maths/random.ts";
import { clearRefs, Holds, idsIn } from "./holds.ts";
import type { Guess } from "./outcomes.ts";
import { Row } from "./row.ts";
import type { Slots } from "./slots.ts";
import { Table } from "./table.ts";
import { GameWorld } from "./world.ts";

/**
 * Half of the root ids, so that a free one is always near and none is reused soon. What avatars
 * spawn has child ids and is not counted, or shots in a big room would leave none for avatars.
 */
export const MAX_ROWS = ROOTS / 2;
/** At least this many roots are neither in use nor held. */
const SPARE_ROOTS = ROOTS / 4;

export interface GameEvent {
  readonly kind: EventKind;
  /** The globals, for an event that is about nothing in particular. */
  readonly subject: Row;
  readonly cells: Cells;
}

/** What has happened that a client, running `move` alone, would not know of. */
export interface Surprises {
  changed: Row[];
  removed: Row[];
  events: GameEvent[];
}

/** The abilities that the server's world has and a client's copy lacks. */
export interface Authority {
  readonly random: Random;
  asSeenBy(seatId: number, row: Row): Point | undefined;
  finish(placeOf?: (seat: Row) => number, seats?: readonly Row[]): void;
  nextRound(): void;
  departed(): readonly Row[];
}

/** The state of a match at one tick: all of it on the server, one viewer's part on a client. */
export class Sim {
  tick = 0;
  /** The root of the latest id that was handed out. */
  lastRoot = 0;
  /** Ticks from one frame to the next: the ruleset's number, or more in a crowded room. */
  frameTicks: number;
  /** Whether any x or y has been written since `move`, or since positions were last forgotten. */
  displaced = false;
  /** Where changes are noted for sending. Absent on clients, and during `move`, which they run too. */
  surprises: Surprises | undefined = undefined;
  /** On a client, the events of this tick. */
  events: GameEvent[] | undefined = undefined;
  /** Where a recorder hears of every event, even one that clients foresee and so are not sent. */
  witness: GameEvent[] | undefined = undefined;
  /** On a client, of a tick that it has predicted. */
  guess: Guess | undefined = undefined;
  /** The avatar whose `control` is running. */
  acting: Row | undefined = undefined;
  /** Counted when the first id is handed out, which in most of a client's copies is never. */
  holds: Holds | undefined = undefined;
  /** The same state, as a game's hooks see it. */
  readonly world: World<Types>;
  globals: Row;
  /** Only in a world that is being sent to viewers. */
  slots: Slots | undefined = undefined;
  readonly #byId = new Map<number, Row>();
  readonly #avatars = new Map<number, Row>();
  readonly #tables: readonly Table[];
  #children = 0;
  #actingRandom: Random | undefined = undefined;

  constructor(
    readonly ruleset: Ruleset,
    readonly authority?: Authority,
  ) {
    this.frameTicks = ruleset.frameTicks;
    this.#tables = ruleset.kinds.map(() => new Table());
    this.world = new GameWorld(this) as unknown as World<Types>;
    this.globals = this.insert(
      new Row(this, ruleset.globals, GLOBALS_ID, 0, ruleset.globals.blank()),
    );
  }

  get lifecycle(): Lifecycle {
    return this.globals.handle as unknown as Lifecycle;
  }

  get seats(): readonly Row[] {
    return this.table(this.ruleset.seat).rows;
  }

  seat(id: number): Row | undefined {
    const row = this.#byId.get(id);
    return row?.kind === this.ruleset.seat ? row : undefined;
  }

  get size(): number {
    return this.#byId.size;
  }

  rows(): IterableIterator<Row> {
    return this.#byId.values();
  }

  table(kind: Kind): Table {
    return this.#tables[kind.index];
  }

  get(id: number): Row | undefined {
    return this.#byId.get(id);
  }

  avatarOf(seatId: number): Row | undefined {
    return this.#avatars.get(seatId);
  }

  /** Makes a row under a new id. */
  add(kind: Kind, cells: Cells, owner = 0): Row {
    if (this.size - this.#children >= MAX_ROWS) {
      throw new RangeError(`Cannot add a ${kind.name}: a room holds at most ${MAX_ROWS} entities.`);
    }
    if (kind.knownAt) cells.steps[kind.knownAt.index] = this.tick + this.frameTicks;
    const id =
      (this.acting && this.#nextChildId(this.acting)) || this.#nextRootId(kind, cells, owner);
    const row = this.insert(
      new Row(this, kind, id, kind === this.ruleset.seat ? id : owner, cells),
    );
    if (childOf(id) !== 0 && this.#countedHolds.has(id)) this.#clearRefs(id);
    return row;
  }

  /** Takes in a row that already has its id, in place of any other with that id. */
  insert(row: Row): Row {
    const previous = this.#byId.get(row.id);
    if (previous) this.remove(previous);
    this.#byId.set(row.id, row);
    this.holds?.countRow(row, 1);
    this.slots?.take(row);
    if (row.id === GLOBALS_ID) this.globals = row;
    if (childOf(row.id) !== 0) this.#children++;
    this.table(row.kind).add(row);
    if (row.kind === this.ruleset.avatar && row.owner !== 0) this.#avatars.set(row.owner, row);
    if (row.kind === this.ruleset.avatar || row.kind === this.ruleset.seat) this.#pair(row.owner);
    return row;
  }

  remove(row: Row): void {
    if (!row.exists) return;
    row.exists = false;
    this.#byId.delete(row.id);
    this.holds?.countRow(row, -1);
    if (childOf(row.id) !== 0) this.#children--;
    this.table(row.kind).noteRemoval();
    if (this.#avatars.get(row.owner) === row) this.#avatars.delete(row.owner);
    if (row.kind === this.ruleset.avatar) row.decidedAt = this.tick;
    unpair(row);
    this.slots?.noteRemoval(row);
    this.surprises?.removed.push(row);
  }

  emit(event: GameEvent): void {
    if (event.kind.outcome && event.kind.audience === "all") event.subject.decidedAt = this.tick;
    (this.surprises?.events ?? this.events)?.push(event);
    this.witness?.push(event);
  }

  /** Has the spatial indexes rebuilt before their next use, if anything has moved since they were made. */
  refreshPositions(): void {
    if (this.displaced) this.forgetPositions();
  }

  forgetPositions(): void {
    this.displaced = false;
    for (const table of this.#tables) table.forgetPositions();
  }

  /** Runs one avatar's `control`. */
  control(avatar: Row, input: object): void {
    this.acting = avatar;
    try {
      this.ruleset.game.control(avatar.handle as never, input as never, this.world);
    } finally {
      // Never by the tick, or a player could wait for a lucky one.
      const draws = this.#actingRandom?.draws;
      if (draws) counters(avatar).$draws = (counters(avatar).$draws + draws) % DRAW_COUNTS;
      this.acting = this.#actingRandom = undefined;
    }
  }

  /** In `control`, a stream that the avatar's own client can seed too; elsewhere, the server's. */
  get random(): Random {
    if (!this.acting) return this.server.random;
    this.#actingRandom ??= Random.seeded(this.acting.id, counters(this.acting).$draws);
    return this.#actingRandom;
  }

  get server(): Authority {
    if (this.authority) return this.authority;
    throw new Error("move, touch and control also run on clients, so they cannot use this.");
  }

  /** A client's copy, to step on from here. */
  copy(): Sim {
    const copy = new Sim(this.ruleset);
    copy.tick = this.tick;
    copy.events = [];
    copy.guess = this.guess;
    for (const row of this.#byId.values()) copy.insert(row.copyInto(copy));
    return copy;
  }

  /** Links a seat and its avatar once both are here. On a client either may arrive first. */
  #pair(seatId: number): void {
    const seat = this.seat(seatId);
    const avatar = this.#avatars.get(seatId);
    if (!avatar || !seat) return;
    unpair(seat);
    seat.partner = avatar;
    avatar.partner = seat;
  }

  get #countedHolds(): Holds {
    this.holds ??= new Holds(this.rows());
    return this.holds;
  }

  /** It is given the row that is being added, since what that holds has yet to be counted. */
  #nextRootId(kind: Kind, cells: Cells, owner: number): number {
    const holds = this.#countedHolds;
    const roots = Math.max(ROOTS, this.size - this.#children + holds.size + SPARE_ROOTS);
    for (;;) {
      this.lastRoot = (this.lastRoot % (roots - 1)) + 1;
      const id = makeId(this.lastRoot, 0);
      if (this.#byId.has(id) || holds.has(id) || id === owner) continue;
      if (!idsIn(kind, cells).includes(id)) return id;
    }
  }

  #clearRefs(id: number): void {
    for (const kind of this.ruleset.kinds) {
      if (kind.refs.length > 0) for (const row of this.table(kind).rows) clearRefs(row, id);
    }
  }

  /** 0 if all of this avatar's child ids are in use. */
  #nextChildId(avatar: Row): number {
    const counter = counters(avatar);
    for (let tries = 0; tries < CHILDREN; tries++) {
      const count = counter.$spawns;
      counter.$spawns = (count + 1) % SPAWN_COUNTS;
      const id = makeId(rootOf(avatar.id), (count % (CHILDREN - 1)) + 1);
      if (!this.#byId.has(id)) return id;
    }
    return 0;
  }
}

export function seatFields(seat: Row): SeatFields {
  return seat.handle as unknown as SeatFields;
}

function unpair(row: Row): void {
  if (row.partner) row.partner.partner = undefined;
  row.partner = undefined;
}

function counters(avatar: Row): { $spawns: number; $draws: number } {
  return avatar.handle as unknown as { $spawns: number; $draws: number };
}
