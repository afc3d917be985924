// Crazy Eights. Follow the suit or the rank, and be the first to run out of cards.

import {
  choice,
  defineGame,
  flag,
  int,
  list,
  loadConfig,
  ownerOnly,
  ref,
  type Seat,
  type Setup,
  schema,
  serverOnly,
  type TypesOf,
  text,
  tick,
  type World,
} from "edgecade";
import { fits, nameOf, PACK, powerOf, SUITS, suitOf, wanted } from "./cards.ts";

const SEATS = 5;
const KEPT_MOVES = 6;

const Config = schema.group({
  handSize: schema.adjustable("Cards each", schema.whole(3, 8)),
  turnSeconds: schema.adjustable("Time for a turn", schema.whole(5, 300, "s")),
});

const card = int(0, PACK.length - 1);
const suit = choice(SUITS);
const count = int(0, PACK.length);
const deed = choice(["played", "drew", "passed", "timed out", "took two", "was skipped", "left"]);

const fields = (_: Setup<schema.Infer<typeof Config>, unknown>) =>
  ({
    globals: {
      deck: serverOnly(list(card, PACK.length)),
      /** What lies under the top card. It becomes the deck when that runs out. */
      buried: serverOnly(list(card, PACK.length)),
      deckSize: count,
      top: card,
      suit,
      turn: ref(),
      deadline: tick(),
      backwards: flag(),
      hasDrawn: flag(),
      /** Turns in a row in which nobody played and there was nothing to draw. */
      stuck: int(0, SEATS),
      /** Fields and not events, so that whoever comes back can read what they missed. */
      moves: list({ at: tick(), seat: ref(), name: text(64), deed, card, suit }, KEPT_MOVES),
    },
    seat: {
      hand: ownerOnly(list(card, PACK.length)),
      handSize: count,
      chair: int(0, SEATS - 1),
    },
    events: { played: {}, drew: {}, prompted: {} },
    commands: { play: { card, suit }, draw: {}, pass: {} },
  }) as const;

export type Cards = TypesOf<typeof fields>;
type Table = World<Cards>;
type Player = Seat<Cards>;
export type Move = Table["globals"]["moves"][number];

export const game = defineGame({
  id: "cards",
  name: "Crazy Eights",
  description: "Follow the suit or the rank, and be the first to run out of cards.",
  config: loadConfig(Config, { handSize: 6, turnSeconds: 30 }),
  room: { seats: SEATS, match: {}, away: "bot", holdMs: 10 * 60_000 },
  fields,
  audiences: { prompted: "owner" },

  start(world) {
    const { globals, seats, config } = world;
    const pack = shuffled(PACK, world);
    // A plain card starts the pile, so that nobody suffers before the first move.
    const [top] = pack.splice(
      pack.findIndex((each) => !powerOf(each)),
      1,
    );
    Object.assign(globals, { top, suit: suitOf(top), deck: pack });
    for (const [chair, seat] of seats.entries()) {
      Object.assign(seat, { chair, hand: [] });
      deal(seat, config.handSize, world);
    }
    prompt(world.random.pick(seats), world);
  },

  commands: {
    play(seat, { card, suit }, world) {
      const { globals } = world;
      demandTurn(seat, world);
      if (!seat.hand.includes(card)) world.refuse(`You do not have the ${nameOf(card)}.`);
      if (!fits(card, globals)) world.refuse(`That does not fit. Play ${wanted(globals)}.`);

      const power = powerOf(card);
      hold(
        seat,
        seat.hand.filter((each) => each !== card),
      );
      globals.buried = [...globals.buried, globals.top];
      globals.top = card;
      globals.suit = power === "wild" ? suit : suitOf(card);
      globals.stuck = 0;
      note(seat, "played", world);
      world.emit("played", seat);
      if (seat.hand.length === 0) return finish(world);

      if (power === "reverse") globals.backwards = !globals.backwards;
      const next = after(seat, world);
      if (power !== "draw two" && power !== "skip") return prompt(next, world);
      if (power === "draw two") deal(next, 2, world);
      note(next, power === "skip" ? "was skipped" : "took two", world);
      prompt(after(next, world), world);
    },

    // The turn stays with them whatever they draw. If it ended by itself, all would know that it did not fit.
    draw(seat, _, world) {
      demandTurn(seat, world);
      if (world.globals.hasDrawn) world.refuse("You have drawn already. Play or pass.");
      if (!mayDraw(world.globals)) world.refuse("There is nothing left to draw. Play or pass.");
      draw(seat, world);
      note(seat, "drew", world);
    },

    pass(seat, _, world) {
      demandTurn(seat, world);
      if (mayDraw(world.globals)) world.refuse("Draw a card before you pass.");
      pass(seat, "passed", world);
    },
  },

  timers: {
    deadline(world) {
      const seat = world.seat(world.globals.turn);
      if (!seat) return;
      if (mayDraw(world.globals)) draw(seat, world);
      pass(seat, "timed out", world);
    },
  },

  leave(seat, world) {
    const { globals } = world;
    if (world.phase !== "playing") return;
    globals.deck = shuffled([...globals.deck, ...seat.hand], world);
    globals.deckSize = globals.deck.length;
    globals.stuck = 0;
    note(seat, "left", world);
    if (world.seats.length < 2) finish(world);
    else if (globals.turn === seat.id) prompt(after(seat, world), world);
  },

  // It looks at nothing that a player in its seat could not see.
  bot({ id, hand }, { globals }, { skill }) {
    if (globals.turn !== id) return undefined;
    const plain = hand.filter((card) => powerOf(card) !== "wild");
    const length = (suit: string): number => plain.filter((card) => suitOf(card) === suit).length;
    const worth = (card: number): number => {
      if (powerOf(card) === "wild") return -1;
      return length(suitOf(card)) + (skill === "hard" && powerOf(card) ? 2 : 0);
    };
    const options = hand.filter((card) => fits(card, globals));
    if (options.length === 0) return mayDraw(globals) ? { draw: {} } : { pass: {} };
    if (skill !== "easy") options.sort((a, b) => worth(b) - worth(a));
    const [suit] = SUITS.toSorted((a, b) => length(b) - length(a));
    return { play: { card: options[0], suit } };
  },
});

export function mayDraw(globals: { hasDrawn: boolean; deckSize: number }): boolean {
  return !globals.hasDrawn && globals.deckSize > 0;
}

function demandTurn(seat: Player, world: Table): void {
  if (world.phase !== "playing") world.refuse("No game is being played.");
  if (world.globals.turn !== seat.id) world.refuse("It is not your turn.");
}

/** Who plays next. It goes by chairs, so it also works for a seat that has just been given up. */
function after({ chair }: Player, { seats, globals }: Table): Player {
  const way = globals.backwards ? -1 : 1;
  const steps = (other: Player): number => (way * (other.chair - chair) + SEATS) % SEATS || SEATS;
  return seats.toSorted((a, b) => steps(a) - steps(b))[0];
}

function prompt(seat: Player, world: Table): void {
  const deadline = world.tick + world.ticks(world.config.turnSeconds * 1000);
  Object.assign(world.globals, { turn: seat.id, deadline, hasDrawn: false });
  restock(world);
  world.emit("prompted", seat);
}

function draw(seat: Player, world: Table): void {
  deal(seat, 1, world);
  world.globals.hasDrawn = true;
  world.emit("drew", seat);
}

function pass(seat: Player, deed: Move["deed"], world: Table): void {
  const { globals, seats } = world;
  note(seat, deed, world);
  globals.stuck = globals.hasDrawn ? 0 : globals.stuck + 1;
  if (globals.stuck >= seats.length) finish(world);
  else prompt(after(seat, world), world);
}

function deal(seat: Player, cards: number, world: Table): void {
  const { globals } = world;
  restock(world, cards);
  hold(seat, [...seat.hand, ...globals.deck.slice(0, cards)]);
  globals.deck = globals.deck.slice(cards);
  globals.deckSize = globals.deck.length;
}

/** If the deck has fewer cards than that, the pile is shuffled and put under it. */
function restock(world: Table, cards = 1): void {
  const { globals } = world;
  if (globals.deck.length >= cards) return;
  globals.deck = [...globals.deck, ...shuffled(globals.buried, world)];
  globals.deckSize = globals.deck.length;
  globals.buried = [];
}

function hold(seat: Player, hand: number[]): void {
  Object.assign(seat, { hand, handSize: hand.length });
}

function note({ id, name }: Player, deed: Move["deed"], world: Table): void {
  const { top: card, suit } = world.globals;
  const move = { at: world.tick, seat: id, name, deed, card, suit };
  world.globals.moves = [...world.globals.moves, move].slice(-KEPT_MOVES);
}

/** By how many cards are left. To count their points would give away what they are. */
function finish(world: Table): void {
  world.finish((seat) => 1 + world.seats.filter((other) => other.handSize < seat.handSize).length);
}

function shuffled(cards: readonly number[], { random }: Table): number[] {
  const left = [...cards];
  return cards.map(() => left.splice(random.int(0, left.length - 1), 1)[0]);
}
