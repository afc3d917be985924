import { describe, expect, test } from "vitest";
import { IDLE_MS, MOVES, UNATTENDED_MOVES } from "../../src/room/limits.ts";
import { defineGame, int } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { contract } from "../../src/testing/contract.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { drift } from "../support/lobby-games.ts";
import { nim } from "../support/nim.ts";

const DAY_MS = 24 * 3_600_000;

function table(options, roomOptions, humans = 2) {
  const room = new VirtualRoom(nim(options), roomOptions);
  const players = Array.from({ length: humans }, () => room.join({ fps: 0, roundTripMs: 100 }));
  room.play();
  room.run(100);
  const { server } = room;
  const current = () => players.find(({ seatId }) => seatId === room.world.globals.turn);
  const rows = () => server.saves.length + server.alarmWrites;
  return { room, server, players, current, rows };
}

test.each(contract(nim()))("$title", ({ run }) => run());

describe("a move", () => {
  test("reaches everyone, with its event, whether or not the room was put away", () => {
    const { room, server, players, current } = table();
    for (const putAway of [false, true, true, false]) {
      if (putAway) server.hibernate();
      current().command("take", { count: 2 });
      room.run(5000);
      for (const player of players) player.draw();
    }
    for (const { scene, events, client } of players) {
      expect([scene.globals.stones, scene.seat.taken, scene.you]).toEqual([13, [2, 2], undefined]);
      expect(events.map(({ name, values }) => [name, values.count])).toEqual(
        Array(4).fill(["took", 2]),
      );
      expect([client.status.state, client.mismatches]).toEqual(["playing", 0]);
    }
  });

  test("that the game refuses tells its sender why, and writes nothing", async () => {
    const { room, players, rows } = table();
    const before = rows();
    const answer = players[1].command("take", { count: 1 });
    room.run(500);
    expect(await answer).toMatchObject({ reason: "It is not your turn." });
    expect([players[0].refusals, rows(), room.world.globals.stones]).toEqual([[], before, 21]);
  });

  test("writes at most two rows, and between moves the room has no timer and no traffic", () => {
    const { room, server, players, current, rows } = table({ stones: 999 }, {}, 4);
    for (let move = 0; move < 100; move++) {
      const before = rows();
      current().command("take", { count: 1 });
      room.run(500);
      const heard = players.map(({ bytes }) => bytes.down);
      expect([rows() - before, server.hasTimer]).toEqual([2, false]);
      if (move % 3 === 0) server.hibernate();
      room.run(4500);
      expect([rows() - before, players.map(({ bytes }) => bytes.down)]).toEqual([2, heard]);
    }
    expect([server.alarms, room.world.globals.stones]).toEqual([0, 899]);
  });

  test("is in a confirmed write before anyone hears of it", () => {
    const room = new VirtualRoom(nim());
    const [ann, bob] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
    room.play();
    room.server.storage.fate = 5000;
    const { room: real } = room.server;
    const order = [];
    const { save } = real.platform;
    real.platform.save = (rows, confirmed, durable) => {
      order.push(confirmed ? "confirmed" : "unconfirmed");
      save(rows, confirmed, durable);
    };
    for (const { socket } of real.peers.all) {
      const { send } = socket;
      socket.send = (data) => send(data, order.push("sent"));
    }
    ann.command("take", { count: 3 });
    room.until(() => bob.client.play.confirmed.world.globals.stones === 18);
    expect(order.slice(0, 4)).toEqual(["confirmed", "sent", "sent", "sent"]);
  });

  test("that was answered is neither lost nor doubled, through 200 kills at any moment", async () => {
    const { room, server, players } = table({ stones: 9999, turnMs: 0 });
    server.storage.fate = 40;
    const random = Random.seeded(1);
    const answers = [];
    for (let kill = 0; kill < 200; kill++) {
      for (let i = 0; i < 3; i++) {
        answers.push(random.pick(players).command("take", { count: 1 }));
        room.run(random.int(0, 150));
      }
      room.restart();
      room.run(random.int(0, 3000));
    }
    room.run(10_000);
    const done = (await Promise.all(answers)).filter((answer) => !answer.reason).length;
    expect([done > 100, room.world.globals.stones]).toEqual([true, 9999 - done]);
  });

  test("ends the match, whose result everyone gets, and a rematch starts with no countdown", () => {
    const { room, players, current } = table({ stones: 4 });
    for (const count of [1, 3]) {
      current().command("take", { count });
      room.run(500);
    }
    const places = players[0].draw().result.standings.map(({ seat, place }) => [seat.id, place]);
    expect(places).toEqual([
      [players[1].seatId, 1],
      [players[0].seatId, 2],
    ]);
    players[0].client.start();
    room.run(200);
    expect([players[1].draw().phase, players[1].scene.globals.stones]).toEqual(["playing", 4]);
  });
});

describe("a timer", () => {
  test.each([30_000, 3 * DAY_MS])("of %i ms runs out on time through sleep and a restart", (ms) => {
    const { room, server, players } = table({ turnMs: ms, room: { holdMs: Infinity } });
    room.run(ms / 4);
    server.hibernate();
    room.run(ms / 4);
    const left = () => (players[0].draw().globals.deadline - players[0].scene.tick) / 60;
    expect(left()).toBeCloseTo(ms / 2000, 0);
    for (const player of players) player.close();
    room.run(ms / 4);
    room.restart();
    room.run(ms / 4 - 1000);
    expect(room.world.globals.missed).toBe(0);
    room.run(1000);
    expect([room.world.globals.missed, room.world.seats.length]).toEqual([1, 2]);
  });

  test("whose alarm was lost runs before a move that comes too late", () => {
    const { room, server, current } = table();
    server.alarmFate = "lost";
    current().command("take", { count: 1 });
    room.run(31_000);
    const late = current();
    late.command("take", { count: 1 });
    room.run(500);
    expect([late.refusals, room.world.globals.missed]).toEqual([["It is not your turn."], 1]);
  });

  test("must be a tick field", () => {
    expect(() => new VirtualRoom(nim({ timers: { stones() {} } }))).toThrow(/timer "stones"/);
  });
});

describe("bots", () => {
  test("play by commands, a second or so apart, to the end", () => {
    const { room, players, current } = table({ stones: 12 }, { bots: 3 }, 1);
    for (let turn = 0; turn < 3; turn++) {
      current().command("take", { count: 1 });
      room.run(2000);
      expect(current()).toBeUndefined();
      room.run(2000);
    }
    expect([players[0].draw().phase, players[0].events.length]).toEqual(["results", 12]);
  });

  test("play for someone who has gone, if the game says so, but not for a hidden tab", () => {
    const { room, players } = table({ room: { away: "bot" } });
    players[0].client.setHidden(true);
    room.run(10_000);
    expect(room.world.globals.stones).toBe(21);
    players[0].close();
    room.run(5000);
    expect([room.world.globals.stones, room.world.seats[0].away]).toEqual([20, true]);
  });

  test("take over from someone who does not come back after a kill", () => {
    const { room, players } = table({ turnMs: 0, room: { away: "bot" } });
    players[0].cut();
    players[0].close();
    room.restart();
    room.run(6000);
    expect(room.world.globals.stones).toBe(20);
  });

  test("whose move is refused have made a mistake", () => {
    const { room } = table({ bot: () => ({ take: { count: 1 } }) }, { bots: 1 }, 1);
    expect(() => room.run(2000)).toThrow('bot.take was refused ("It is not your turn.")');
  });
});

describe("the bill is bounded:", () => {
  test.each([
    [1, 0],
    [30_000, 0],
    [30_000, 3],
    [DAY_MS, 0],
  ])("timers of %i ms and %i bots stop with no human's move, and go on at the next", (ms, bots) => {
    const options = { stones: 99_999, turnMs: ms };
    const { room, server, players, rows } = table(options, { bots }, bots ? 1 : 2);
    room.run(IDLE_MS + UNATTENDED_MOVES * ms + 5000);
    const [before, { missed }] = [rows(), room.world.globals];
    expect(server.alarms).toBeLessThanOrEqual(ms === 1 ? 2 * (IDLE_MS / 1000) + 2 : 50);
    expect([players[0].client.status.state, server.hasAlarm]).toEqual(["asleep", false]);
    server.hibernate();
    room.run(DAY_MS);
    expect(rows()).toBe(before);

    room.restart();
    room.run(10_000);
    expect([players[0].client.status.state, room.world.globals.missed]).toEqual(["asleep", missed]);
    players[0].client.wake();
    room.run(ms + 5000);
    expect(players.map(({ client }) => client.status.state)).not.toContain("asleep");
    expect(room.world.globals.missed).toBeGreaterThan(missed);
  });

  test("moves are limited for the whole room", () => {
    const commands = { take: (_seat, _values, { globals }) => globals.stones-- };
    const { room, players } = table({ stones: 9999, commands }, {}, 4);
    const stop = room.clock.every(250, () => {
      for (const player of players) player.command("take", { count: 1 });
    });
    room.run(60_000);
    stop();
    expect(9999 - room.world.globals.stones).toBeCloseTo(
      MOVES.burst + 60_000 / MOVES.everyMs,
      -0.7,
    );
    expect(players[0].refusals).toContain("This room is being sent moves too fast. Wait a second.");
  });

  test("an owner's pause refuses moves and holds the timers, and nothing is lost by it", () => {
    const { room, server, players } = table();
    server.paused = "Paused.";
    room.restart();
    room.run(3000);
    expect(players.map(({ refusals }) => refusals.splice(0))).toEqual([["Paused."], ["Paused."]]);
    players[0].command("take", { count: 1 });
    room.run(DAY_MS);
    expect([players[0].refusals, server.hasAlarm]).toEqual([["Paused."], false]);
    server.paused = undefined;
    room.restart();
    room.run(3000);
    players[0].command("take", { count: 1 });
    room.run(1000);
    expect(room.world.globals).toMatchObject({ stones: 20, missed: 0 });
  });
});

test("a game sees chat, and can keep a line from being shown", () => {
  const chat = (seat, text, { globals }) => {
    if (text !== globals.word) return true;
    if (seat) seat.score += 5;
    return false;
  };
  const { room, players } = table({ chat });
  const watcher = room.join({ fps: 0, watch: true });
  const heard = [];
  players[1].onMessage = (data) => heard.push(String(data));
  players[0].say("stone");
  players[0].say(" pebble ");
  watcher.say("pebble");
  room.run(500);
  room.restart();
  room.run(3000);
  expect([players[1].chat, room.seatOf(players[0]).score]).toEqual([["stone"], 5]);
  expect(heard.join()).not.toContain("pebble");
});

test("a public room starts with bots by its alarm, and frees the seat of one who has gone", () => {
  const room = new VirtualRoom(nim({ room: { holdMs: DAY_MS } }), { public: true, bots: 1 });
  const ann = room.join({ fps: 0 });
  ann.close();
  room.run(61_000);
  expect(room.world.seats).toEqual([]);
  const bob = room.join({ fps: 0 });
  room.run(10_100);
  expect([bob.draw().phase, bob.scene.seats.length]).toEqual(["playing", 2]);
});

test("a public room that is put away between moves reports once an hour, and when it is deserted", () => {
  const { room, server, players, current } = table({ stones: 999, turnMs: 0 }, { public: true });
  server.reports.length = 0;
  for (let minute = 0; minute < 180; minute++) {
    room.run(59_000);
    server.hibernate();
    current().command("take", { count: 1 });
    room.run(1000);
  }
  expect(server.reports.splice(0)).toMatchObject(Array(3).fill({ everyMs: 3_600_000 }));
  server.hibernate();
  for (const player of players) player.close();
  room.run(1000);
  expect(server.reports.map(({ listing }) => listing)).toEqual([undefined]);
});

test("friends need not be there at the same time, and the host's role passes on", () => {
  const room = new VirtualRoom(nim({ turnMs: 3 * DAY_MS, room: { holdMs: Infinity } }));
  const ann = room.join({ fps: 0, key: "ann" });
  const { seatId } = ann;
  ann.close();
  room.run(DAY_MS);
  const bob = room.join({ fps: 0 });
  room.play();
  bob.close();
  room.run(2 * DAY_MS);
  const back = room.join({ fps: 0, key: "ann" });
  back.command("take", { count: 3 });
  room.run(500);
  expect([back.seatId, room.world.globals.stones]).toEqual([seatId, 18]);
});

test("a room changes from a game that ticks to one of turns, and back", () => {
  const room = new VirtualRoom(drift, { otherGames: [nim()], bots: 1 });
  const ann = room.join({ fps: 0 });
  ann.client.changeGame({ game: "nim", bots: 1 });
  room.run(1000);
  room.play();
  room.run(30_100);
  expect([room.world.globals.missed, room.server.hasTimer]).toEqual([1, false]);
  ann.client.changeGame({ game: drift.id, bots: 0 });
  room.run(2000);
  expect([room.world.tick > 100, ann.client.status.state]).toEqual([true, "playing"]);
});

test("a kind cannot move in a game with no tick", () => {
  const fields = { kinds: { card: { rank: int(1, 9) } } };
  const kinds = { card: { move() {} } };
  const game = defineGame({ id: "still", name: "Still", room: { seats: 2 }, fields, kinds });
  expect(() => new VirtualRoom(game)).toThrow("card cannot move or touch");
});

test("a public room goes on from its results to the next match by itself", () => {
  const room = new VirtualRoom(nim({ stones: 1 }), { public: true });
  const [ann] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
  ann.command("take", { count: 1 });
  room.run(1000);
  expect(ann.draw().phase).toBe("results");
  room.run(10_000);
  expect(ann.draw().phase).toBe("playing");
});

test("after a kill, a bot still plays for whoever does not come back", () => {
  const { room, players } = table({ turnMs: 0, room: { away: "bot" } });
  players[0].cut();
  room.restart();
  players[0].close();
  room.run(5000);
  expect(room.world.globals.stones).toBe(20);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])("a change of game after %i moves is shown", (moves) => {
  const { room, players, current } = table({}, { otherGames: [{ ...nim(), id: "other" }] });
  for (let i = 0; i < moves; i++) {
    current().command("take", { count: 1 });
    room.run(500);
  }
  players[0].client.changeGame({ game: "other" });
  room.run(500);
  expect(players.map(({ client }) => client.play.ruleset.game.id)).toEqual(["other", "other"]);
});

test("a reloaded page's moves are not taken for the old page's, when its hello was never saved", () => {
  const room = new VirtualRoom(nim({ turnMs: 0 }));
  const old = room.join({ fps: 0, key: "ann", tab: "tab" });
  const bob = room.join({ fps: 0 });
  room.play();
  for (const player of [old, bob]) {
    player.command("take", { count: 1 });
    room.run(500);
  }
  room.server.storage.fate = "fails";
  old.close();
  const ann = room.join({ fps: 0, key: "ann", tab: "tab" });
  room.run(500);
  room.server.storage.fate = 0;
  room.server.hibernate();
  ann.command("take", { count: 3 });
  room.run(3000);
  expect(room.world.globals.stones).toBe(16);
});

test("a game can refuse a line of chat, and moves cannot crowd chat out", () => {
  const chat = (_seat, text, { refuse }) => (text === "pebbles" ? refuse("Close!") : true);
  const { room, players } = table({ chat, commands: { take() {} } });
  for (let second = 0; second < 6; second++) {
    for (let i = 0; i < 9; i++) players[0].command("take", { count: 1 });
    players[1].say(second === 5 ? "pebbles" : "stone");
    room.run(1000);
  }
  expect(players[0].refusals.length).toBeGreaterThan(0);
  expect([players[1].refusals, players[0].chat]).toEqual([["Close!"], Array(5).fill("stone")]);
});

describe("with a tickRate, a game with no avatar", () => {
  const busy = { room: { tickRate: 10 } };

  test.each(contract(nim(busy)))("$title", ({ run }) => run());

  test("ticks, and its bots and timers play on", () => {
    const { room, server, players } = table({ ...busy, turnMs: 5000 }, { bots: 1 }, 1);
    room.run(6000);
    expect([server.hasTimer, players[0].draw().globals.stones]).toEqual([true, 20]);
    expect(room.world.globals.missed).toBe(1);
  });

  test("takes eight commands a second", () => {
    const commands = { take: (_seat, _values, { globals }) => globals.stones-- };
    const { room, players } = table({ ...busy, stones: 99, commands });
    room.clock.every(125, () => players[0].command("take", { count: 1 }));
    room.run(10_100);
    expect([room.world.globals.stones, players[0].refusals]).toEqual([19, []]);
  });
});

test("a match with too few players says why it cannot be played", () => {
  expect(() => table({}, {}, 1)).toThrow("it needs 2 players");
});
