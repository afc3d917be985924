import { contract, testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { PACK, RANKS, type Rank, SUITS } from "../src/cards.ts";
import { game } from "../src/game.ts";

for (const { title, run } of contract(game)) test(title, run);

/** Such as "10h" or "Qs". */
const card = (name: string) =>
  SUITS.findIndex(([letter]) => name.endsWith(letter)) * RANKS.length +
  RANKS.indexOf(name.slice(0, -1) as Rank);

/** One player for each hand, with the first to move and the 5 of hearts on the pile. */
function table(...hands: string[]) {
  const room = testRoom(game);
  const players = hands.map(() => room.join({ roundTripMs: 100 }));
  room.play();
  const held = hands.map((hand) => hand.split(" ").map(card));
  const deck = PACK.filter((each) => each !== card("5h") && !held.flat().includes(each));
  for (const [i, hand] of held.entries())
    Object.assign(room.seatOf(players[i]), { hand, handSize: hand.length });
  const turn = room.seatOf(players[0]).id;
  const pile = { top: card("5h"), suit: "hearts" };
  Object.assign(room.world.globals, { ...pile, deck, deckSize: deck.length, turn });
  return {
    room,
    players,
    toMove: () => players.findIndex(({ scene }) => scene?.seat?.id === room.world.globals.turn),
    sizes: () => room.world.seats.map(({ hand }) => hand.length),
    play(player: number, name: string, suit: (typeof SUITS)[number] = "clubs") {
      players[player].command("play", { card: card(name), suit });
      room.run(600);
    },
    send(player: number, command: "draw" | "pass") {
      players[player].command(command, {});
      room.run(600);
    },
  };
}

function everyCard({ world: { globals, seats } }: ReturnType<typeof table>["room"]) {
  const hands = seats.flatMap(({ hand }) => hand);
  return [globals.top, ...globals.deck, ...globals.buried, ...hands].sort((a, b) => a - b);
}

test("a move against the rules is refused with the reason, and changes nothing", () => {
  const { players, play, send, sizes, toMove } = table("9c 3h", "4h 4c");
  play(1, "4h");
  play(0, "4h");
  play(0, "9c");
  send(0, "pass");
  expect(players.map(({ refusals }) => refusals)).toEqual([
    [
      "You do not have the 4 of hearts.",
      "That does not fit. Play hearts, a 5 or an 8.",
      "Draw a card before you pass.",
    ],
    ["It is not your turn."],
  ]);
  expect([sizes(), toMove()]).toEqual([[2, 2], 0]);
});

test.each([
  ["5c", "clubs", 1, 2],
  ["9h", "hearts", 1, 2],
  ["8d", "spades", 1, 2],
  ["Ah", "hearts", 3, 2],
  ["Qh", "hearts", 2, 2],
  ["2h", "hearts", 2, 4],
])("after %s the suit is %s, player %i moves and the second holds %i", (name, ...expected) => {
  const { room, play, sizes, toMove } = table(`${name} Kc`, "3c 3d", "4c 4d", "6c 6d");
  play(0, name, "spades");
  expect([room.world.globals.suit, toMove(), sizes()[1]]).toEqual(expected);
});

test("a player draws once, and may then play or pass", () => {
  const { players, send, sizes, toMove } = table("9c", "4c");
  send(0, "draw");
  send(0, "draw");
  expect([sizes(), toMove(), players[0].refusals.length]).toEqual([[2, 1], 0, 1]);
  send(0, "pass");
  expect(toMove()).toBe(1);
});

test("whoever runs out of time draws a card and loses the turn, even across a restart", () => {
  const { room, sizes, toMove } = table("9c", "4c");
  room.run(29_000);
  expect([sizes(), toMove()]).toEqual([[1, 1], 0]);
  room.run(1500);
  room.restart();
  room.run(30_000);
  expect([sizes(), toMove()]).toEqual([[2, 2], 0]);
});

test("the first with no cards wins, and the rest are placed by how many they hold", () => {
  const { players, play } = table("9h", "3c 3d", "4c", "6c 6d");
  play(0, "9h");
  const standings = players[1].scene?.result?.standings ?? [];
  expect(standings.map(({ seat, place }) => `${place}: ${seat.handSize}`)).toEqual([
    "1: 0",
    "2: 1",
    "3: 2",
    "3: 2",
  ]);
});

test("a game in which nobody ever plays ends when the cards run out", () => {
  const { room, send, toMove } = table("9c", "4c");
  while (room.world.phase === "playing") {
    const player = toMove();
    send(player, "draw");
    send(player, "pass");
  }
  expect([room.world.globals.deckSize, everyCard(room)]).toEqual([0, PACK]);
});

test("a leaver's cards go back in the deck and their turn passes on, until one player is left", () => {
  const { room, players } = table("9c 9d", "4c", "6c");
  players[0].leave();
  room.run(600);
  expect([room.world.globals.turn, everyCard(room)]).toEqual([room.seatOf(players[1]).id, PACK]);
  players[2].leave();
  room.run(600);
  expect(players[1].scene?.result?.standings.map(({ place }) => place)).toEqual([1]);
});

test("a bot minds the hand of a player whose tab has closed", () => {
  const { room, players, sizes } = table("9h 9d", "4c");
  players[0].close();
  room.run(5000);
  expect([room.world.globals.top, sizes()]).toEqual([card("9h"), [1, 1]]);
});

test("someone who comes in the middle watches, and is dealt no cards", () => {
  const { room } = table("9h", "4c");
  const late = room.join();
  room.run(100);
  expect(late.scene?.seat).toBeUndefined();
  expect(late.scene?.seats.map(({ hand }) => hand)).toEqual([[], []]);
});

test.each(["easy", "normal", "hard"] as const)("%s bots play it out, and lose no card", (skill) => {
  for (let seed = 0; seed < 5; seed++) {
    const room = testRoom(game, { seed, skill, bots: 4, config: { handSize: 8, turnSeconds: 5 } });
    room.join({ fps: 0 });
    room.play();
    for (let second = 0; second < 290 && room.world.phase === "playing"; second++) {
      room.run(1000);
      expect(everyCard(room)).toEqual(PACK);
    }
    expect(room.world.seats.filter(({ hand }) => hand.length === 0)).toMatchObject([{ bot: true }]);
  }
});
