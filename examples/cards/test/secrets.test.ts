// If two deals differ only in cards that someone never sees, and their socket is sent the same bytes
// in both, then nothing in those bytes can tell them what the cards are.

import type { World } from "edgecade";
import { type TestPlayer, testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { fits, PACK } from "../src/cards.ts";
import { type Cards, game, mayDraw } from "../src/game.ts";

const VIEWERS = ["Ann", "Bob", "Cy, who leaves", "a spectator", "a latecomer"];

type Turn = (players: TestPlayer<Cards>[]) => unknown;

function choose({ seats, globals }: World<Cards>): Turn {
  const { chair, hand } = seats.find(({ id }) => id === globals.turn) ?? seats[0];
  const card = hand.find((each) => fits(each, globals));
  const otherwise = mayDraw(globals) ? "draw" : "pass";
  return (players) =>
    card === undefined
      ? players[chair].command(otherwise, {})
      : players[chair].command("play", { card, suit: "spades" });
}

/** Plays a whole game with each card dealt as `swap(card)`. It follows `turns`, and adds any that it lacks. */
function playOut(seed: number, turns: Turn[], swap = (card: number) => card) {
  const start = (world: World<Cards>) => {
    game.start?.(world);
    world.globals.deck = world.globals.deck.map(swap);
    for (const seat of world.seats) seat.hand = seat.hand.map(swap);
  };
  const room = testRoom({ ...game, start }, { seed, config: { handSize: 8 } });
  const viewers: { player: TestPlayer<Cards>; sent: unknown[]; seen: Set<number> }[] = [];
  const join = (watch = false) => {
    const player = room.join({ watch, roundTripMs: 50, fps: 5 });
    const viewer = { player, sent: [] as unknown[], seen: new Set<number>() };
    player.onMessage = (data) => viewer.sent.push(typeof data === "string" ? data : [...data]);
    viewers.push(viewer);
    return player;
  };
  const players = [join(), join(), join()];
  const ids = players.map((player) => room.seatOf(player).id);
  join(true);
  room.play();

  for (let turn = 0; ; turn++) {
    const { world } = room;
    for (const [i, { seen }] of viewers.entries()) {
      for (const card of world.seat(ids[i])?.hand ?? []) seen.add(card);
      for (const card of [world.globals.top, ...world.globals.buried]) seen.add(card);
    }
    if (world.phase !== "playing") break;
    if (turn === 2) join();
    // Everyone is sent the whole state again, the latecomer too.
    else if (turn === 4 || turn === 11) room.restart();
    else if (turn === 6) room.run(30_000);
    else if (turn === 9) players[2].leave();
    else {
      turns[turn] ??= choose(world);
      turns[turn](players);
    }
    room.run(2000);
  }
  expect(viewers[3].player.scene?.result?.standings[0].seat.handSize).toBe(0);
  return viewers;
}

test.each([1, 2])("in deal %i, no socket is sent a byte of what it may not know", (seed) => {
  const turns: Turn[] = [];
  const first = playOut(seed, turns);
  // Cards that get played must stay put, or the same moves could not be made.
  const played = first[3].seen;
  for (const [i, who] of VIEWERS.entries()) {
    const unseen = PACK.filter((card) => !first[i].seen.has(card) && !played.has(card));
    expect(unseen.length).toBeGreaterThan(1);
    const second = playOut(seed, turns, (card) =>
      unseen.includes(card) ? unseen[(unseen.indexOf(card) + 1) % unseen.length] : card,
    );
    expect(second[i].sent, who).toEqual(first[i].sent);
    // The deals did differ, to those who held the cards.
    expect(second.map(({ sent }) => sent)).not.toEqual(first.map(({ sent }) => sent));
  }
});
