import {
  defineGame,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
  text,
  tick,
} from "../../src/sim/index.ts";

/** A game of turns: take one to three stones, and whoever takes the last wins. */
export function nim({ stones = 21, turnMs = 30_000, room = {}, ...hooks } = {}) {
  function pass(world) {
    const { seats, globals } = world;
    globals.turn = seats[(seats.findIndex(({ id }) => id === globals.turn) + 1) % seats.length].id;
    if (turnMs) globals.deadline = world.tick + world.ticks(turnMs);
  }
  return defineGame({
    id: "nim",
    name: "Nim",
    room: { seats: 4, match: {}, ...room },
    fields: {
      globals: {
        stones: int(0, 99_999),
        turn: ref(),
        deadline: tick(),
        missed: int(0, 99_999),
        word: serverOnly(text(9)),
      },
      seat: { taken: ownerOnly(list(int(1, 3), 5)) },
      events: { took: { count: int(1, 3) } },
      commands: { take: { count: int(1, 3) } },
    },
    start(world) {
      Object.assign(world.globals, { stones, word: "pebble" });
      pass(world);
    },
    commands: {
      take(seat, { count }, world) {
        if (world.phase !== "playing" || world.globals.turn !== seat.id)
          world.refuse("It is not your turn.");
        if (count > world.globals.stones) world.refuse("There are not so many.");
        world.globals.stones -= count;
        seat.taken = [...seat.taken.slice(-4), count];
        world.emit("took", seat, { count });
        if (world.globals.stones === 0) seat.score++;
        else pass(world);
      },
    },
    timers: {
      deadline(world) {
        world.globals.missed++;
        if (world.seats.length > 0) pass(world);
      },
    },
    rules(world) {
      if (world.globals.stones === 0) world.finish();
    },
    bot: (seat, { globals }) => (globals.turn === seat.id ? { take: { count: 1 } } : undefined),
    ...hooks,
  });
}
