import { describe, expect, test } from "vitest";
import {
  DELIVERY_MS,
  DELIVERY_TRIES,
  HOLD_MS,
  IDLE_MS,
  MAX_DELIVERIES,
} from "../../src/room/limits.ts";
import { int, serverOnly } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { nim } from "../support/nim.ts";
import { sprint } from "../support/sprint.ts";

const HOUR_MS = 3_600_000;
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** `answer` is given how many calls there have been, and does what the hook would. */
function hooked(game, { answer = () => {}, ...options } = {}) {
  const calls = [];
  const times = [];
  const room = new VirtualRoom(game, {
    ...options,
    onFinish(result) {
      calls.push(result);
      times.push(room.clock.now());
      return answer(calls.length);
    },
  });
  return { room, calls, times };
}

function win(room, player) {
  if (room.world.phase !== "playing") room.play();
  player.press({ x: 1 });
  room.until(() => room.world.phase === "results");
  player.press({});
}

function fail() {
  throw new Error("The database is down.");
}

const logged = (room, event) => room.server.logs.filter((entry) => entry.event === event);
const endless = () => ({ ...sprint(), room: { seats: 4 }, rules() {} });
const total = (calls, name) =>
  [...new Map(calls.map((result) => [result.id, result])).values()]
    .flatMap(({ standings }) => standings)
    .reduce((sum, standing) => sum + (standing.name === name ? standing.score : 0), 0);

describe("a match's result", () => {
  test("names each player and bot, with shared fields and no hidden one", () => {
    const game = sprint();
    const seat = { laps: int(0, 9), place: int(0, 99), secret: serverOnly(int(0, 9)) };
    const { room, calls } = hooked({ ...game, fields: { ...game.fields, seat } }, { bots: 1 });
    const ann = room.join({ name: "Ann" });
    room.play();
    Object.assign(room.seatOf(ann), { laps: 3, place: 77, secret: 7 });
    win(room, ann);
    room.run(60_000);
    const { player } = room.server.room.members.all[0];
    expect(calls).toMatchObject([
      {
        id: ann.scene.result.id,
        room: "TEST34",
        game: "sprint",
        level: room.ruleset.levelId,
        endless: false,
        standings: [
          { player, name: "Ann", place: 1, score: 1, bot: false, laps: 3, fields: { place: 77 } },
          { player: null, place: 2, score: 0, bot: true },
        ],
      },
    ]);
    expect(JSON.stringify(calls)).not.toContain("secret");
    expect(room.server.storage.rows.deliveries.waiting).toEqual([]);
  });

  test("is not stored for an owner who has no hook", () => {
    const room = new VirtualRoom(sprint(), { bots: 1 });
    win(room, room.join());
    room.run(5000);
    expect(Object.keys(room.server.storage.rows)).toEqual(["checkpoint"]);
  });

  test("is tried ever less often while the room sleeps, and is logged whole when given up", () => {
    const { room, calls, times } = hooked(sprint(), { bots: 1, answer: fail });
    const ann = room.join();
    win(room, ann);
    ann.close();
    room.run(100 * HOUR_MS);
    const waits = times.slice(1).map((at, i) => Math.round(at - times[i]));
    expect(waits.slice(0, 4)).toEqual([1000, 2000, 4000, 8000]);
    expect([calls.length, Math.max(...waits)]).toEqual([DELIVERY_TRIES, HOUR_MS]);
    expect(times.at(-1) - times[0]).toBeGreaterThan(72 * HOUR_MS);
    expect(logged(room, "delivery-dropped").map(({ json }) => JSON.parse(json))).toEqual([
      calls[0],
    ]);
    expect([room.server.storage.rows.deliveries.waiting, room.server.hasTimer]).toEqual([
      [],
      false,
    ]);
  });

  test("is tried again if the hook hangs or rejects, and no tick waits for it", async () => {
    const answers = [() => new Promise(() => {}), async () => fail(), async () => {}];
    const { room, calls } = hooked(sprint(), { bots: 1, answer: (n) => answers[n - 1]() });
    win(room, room.join());
    const { tick } = room.world;
    room.run(DELIVERY_MS);
    expect(calls).toHaveLength(1);
    expect(room.world.tick - tick).toBeGreaterThanOrEqual(room.world.ticks(DELIVERY_MS) - 3);
    for (let second = 0; second < 40; second++) {
      room.run(1000);
      await settled();
    }
    expect(calls).toEqual([calls[0], calls[0], calls[0]]);
    expect(logged(room, "delivery-failed").map(({ error }) => error.message)).toEqual([
      "It had not finished after 10 s.",
      "The database is down.",
    ]);
  });

  test("comes again, unchanged, if the room is killed while the hook runs and nobody returns", () => {
    const answer = (n) => (n === 1 ? new Promise(() => {}) : undefined);
    const { room, calls } = hooked(sprint(), { bots: 1, answer });
    const ann = room.join();
    win(room, ann);
    room.until(() => calls.length === 1);
    ann.close();
    room.run(100);
    room.restart();
    room.run(HOUR_MS);
    expect(calls).toEqual([calls[0], calls[0]]);
  });

  test("of a game of turns comes though the last move was a bot's, with everyone gone", () => {
    const game = nim({ stones: 4, room: { away: "bot" } });
    const { room, calls } = hooked(game, { bots: 1 });
    const ann = room.join({ name: "Ann" });
    room.play();
    ann.close();
    room.run(HOUR_MS);
    expect(calls).toMatchObject([{ game: "nim", globals: { stones: 0 } }]);
    expect(calls[0].globals).not.toHaveProperty("word");
    expect(calls[0].standings.map(({ bot }) => bot).sort()).toEqual([false, true]);
  });

  test.each([1, 2])(
    "that anyone saw is handed over, through kills and slow writes (%i)",
    (seed) => {
      const random = Random.seeded(seed);
      const taken = new Map();
      const { room, calls } = hooked(sprint({ match: { countdownMs: 200, resultsMs: 500 } }), {
        public: true,
        bots: 1,
        answer(n) {
          if (random.between(0, 1) < 0.3) fail();
          if (random.between(0, 1) < 0.3) return new Promise(() => {});
          taken.set(calls[n - 1].id, calls[n - 1]);
        },
      });
      const ann = room.join({ fps: 10 });
      const seen = new Set();
      ann.onScene = ({ result }) => result && seen.add(result.id);
      for (let kill = 0; kill < 50; kill++) {
        room.server.storage.fate = random.pick([0, 30, 1500, "fails"]);
        ann.press({ x: kill % 2 ? 1 : 0.9 });
        room.run(random.between(500, 9000));
        room.restart();
      }
      room.server.storage.fate = 0;
      ann.close();
      room.run(24 * HOUR_MS);
      expect(seen.size).toBeGreaterThan(5);
      expect([...seen].filter((id) => !taken.has(id))).toEqual([]);
      expect(calls.length).toBeGreaterThan(taken.size);
      for (const call of calls) expect(call).toEqual(taken.get(call.id));
    },
  );

  test("that is the oldest of too many is logged whole, and the rest are kept", () => {
    const { room } = hooked(sprint(), { bots: 1, answer: fail });
    const { deliveries } = room.server.room.platform;
    for (let i = 0; i <= MAX_DELIVERIES; i++) {
      deliveries.add({ to: "onFinish", id: `${i}`, body: `[${i}]`, bytes: 5 });
    }
    room.server.room.save(true);
    expect(logged(room, "delivery-dropped")).toMatchObject([{ id: "0", json: "[0]" }]);
    expect(room.server.storage.rows.deliveries.waiting).toHaveLength(MAX_DELIVERIES);
  });
});

describe("in an endless game", () => {
  test("a player's score is handed over when they leave, and on a return only what is new", () => {
    const { room, calls } = hooked(endless(), { bots: 1 });
    room.join({ name: "Bob" });
    for (const gain of [5, 2]) {
      const ann = room.join({ name: "Ann", key: "k".repeat(32) });
      room.until(() => ann.seatId);
      room.seatOf(ann).score += gain;
      ann.leave();
      room.run(3000);
    }
    expect(calls).toMatchObject([
      { endless: true, standings: [{ name: "Ann", score: 5, place: 1, bot: false }] },
      { endless: true, standings: [{ name: "Ann", score: 2, fields: { score: 7 } }] },
    ]);
    expect(calls[0].id).not.toBe(calls[1].id);
  });

  test.each([
    ["closes the tab while another plays", 2, (ann) => ann.close(), HOLD_MS + 5000],
    ["is the last to close the tab", 1, (ann) => ann.close(), 5000],
    ["walks away from the keyboard", 1, () => {}, IDLE_MS + 5000],
  ])("so is that of one who %s", (_, people, go, ms) => {
    const { room, calls } = hooked(endless());
    const [ann] = ["Ann", "Bob"].slice(0, people).map((name) => room.join({ name }));
    room.run(1000);
    room.seatOf(ann).score = 4;
    go(ann);
    room.run(ms);
    expect(calls).toMatchObject([{ standings: [{ name: "Ann", score: 4 }] }]);
  });

  test("so is everyone's when the host changes the game", () => {
    const { room, calls } = hooked(endless(), { otherGames: [nim()] });
    const ann = room.join({ name: "Ann" });
    room.run(1000);
    room.seatOf(ann).score = 4;
    ann.client.changeGame({ game: "nim" });
    room.run(5000);
    expect(calls).toMatchObject([{ game: "sprint", standings: [{ name: "Ann", score: 4 }] }]);
  });

  test.each([1, 2, 3])("the results add up to the score, through kills (%i)", (seed) => {
    const random = Random.seeded(seed);
    const { room, calls } = hooked(endless());
    const ann = room.join({ name: "Ann", fps: 0 });
    for (let turn = 0; turn < 40; turn++) {
      room.server.storage.fate = random.pick([0, 30, 1500]);
      for (const seat of room.world.seats) seat.score += 1;
      ann.client.setWatching(turn % 3 === 0);
      room.run(random.between(100, 3000));
      if (random.between(0, 1) < 0.4) room.restart();
    }
    room.server.storage.fate = 0;
    room.run(10_000);
    ann.client.setWatching(false);
    room.run(5000);
    const { score } = room.seatOf(ann);
    ann.leave();
    room.run(60_000);
    expect(score).toBeGreaterThan(5);
    expect(total(calls, "Ann")).toBe(score);
  });
});
