import { describe, expect, test } from "vitest";
import { HOLD_MS, IDLE_MS, MAX_ABSENT_CLIENTS } from "../../src/room/limits.ts";
import { Ledger } from "../../src/room/requests/ledger.ts";
import { angle, choice, defineGame, fixed, flag, int, text } from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const till = defineGame({
  id: "till",
  name: "Till",
  room: { seats: 4, tickRate: 10 },
  fields: {
    avatar: "clerk",
    input: { ring: flag() },
    kinds: { clerk: { x: fixed(0, 9), y: fixed(0, 9) } },
    seat: { paid: int(0, 9999) },
    commands: {
      pay: { coins: int(1, 5) },
      order: {
        note: text(8),
        size: choice(["small", "large"]),
        tip: fixed(0, 2.5, 0.5),
        hot: flag(),
        turn: angle(),
      },
    },
  },
  spawn: () => ({ x: 0, y: 0 }),
  control() {},
  commands: {
    pay(seat, { coins }) {
      seat.paid += coins;
    },
    order() {},
  },
});

function open() {
  const room = new VirtualRoom(till);
  const ann = room.join({ name: "Ann", key: "ann", tab: "tab", roundTripMs: 100, fps: 0 });
  room.run(3000);
  const pay = (coins = 1) => ann.command("pay", { coins });
  const said = () => room.server.room.chat.lines.map((line) => line.text);
  return { room, ann, pay, said, paid: () => room.seatOf(ann).paid };
}

function asleep() {
  const opened = open();
  opened.room.run(IDLE_MS);
  expect(opened.ann.client.status.state).toBe("asleep");
  return opened;
}

/** What a promise holds by now. */
const peek = (promise) => Promise.race([promise, "pending"]);

describe("a request happens once", () => {
  test.each([0, 60, 110, 700, 1400, 2100, 2800])("with a kill %i ms after it", async (ms) => {
    const { room, ann, pay, paid, said } = open();
    room.server.storage.fate = 400;
    const answers = [pay(3), ann.client.say("hi"), ann.client.rename("Anna")];
    room.run(ms);
    room.restart();
    room.run(5000);
    expect([paid(), said(), room.seatOf(ann).name]).toEqual([3, ["hi"], "Anna"]);
    expect(ann.client.chat).toHaveLength(1);
    for (const answer of answers) expect(await peek((await answer).saved)).toBe(true);
  });

  test("when it is made between two sockets, or on one that has died", () => {
    const { room, ann, pay, paid } = open();
    room.restart();
    room.until(() => ann.client.status.state === "reconnecting");
    pay(1);
    room.run(1000);
    ann.cut();
    pay(2);
    room.run(5000);
    expect(paid()).toBe(3);
  });

  test("and one whose answer is lost gets the same answer again", async () => {
    const { room, ann, pay, paid } = open();
    const answers = [pay(2), pay(9)];
    room.run(60);
    ann.cut();
    room.run(2500);
    room.restart();
    room.run(5000);
    expect([paid(), (await answers[0]).ok, (await answers[1]).ok]).toEqual([2, true, false]);
    expect(ann.refusals).toHaveLength(1);
  });

  test("although its sender is away until their place has been given up", () => {
    const { room, ann, said } = open();
    room.join({ fps: 0 });
    ann.client.say("hi");
    room.run(60);
    ann.stall(2 * HOLD_MS);
    room.until(() => room.server.room.members.size === 1, 2 * HOLD_MS);
    room.until(() => ann.client.status.state === "playing", 2 * HOLD_MS);
    expect([said(), ann.refusals]).toEqual([["hi"], []]);
  });

  test("from a new client in the same tab, which counts from 1 again", () => {
    const { room, ann, pay, paid } = open();
    pay(1);
    room.run(200);
    ann.client.close();
    room.join({ key: "ann", tab: "tab", fps: 0 }).command("pay", { coins: 2 });
    room.run(200);
    expect(paid()).toBe(3);
  });

  test("although a restart has it repeated along with more than a burst of others", () => {
    const { room, ann, said } = open();
    room.server.storage.fate = "fails";
    const lines = [..."abcdefgh"];
    for (const [i, line] of lines.entries()) {
      ann.client.say(line);
      if (i >= 4) room.run(1100);
    }
    room.restart();
    room.run(1000);
    expect([said(), ann.refusals]).toEqual([lines, []]);
  });
});

test("a request is answered at once, and called saved only once an ordinary checkpoint is durable", async () => {
  const { room, pay } = open();
  const { saves, storage } = room.server;
  const before = saves.length;
  storage.fate = 300;
  const answer = pay();
  room.run(101);
  const { saved } = await peek(answer);
  room.until(() => saves.length > before);
  room.run(500);
  expect(await peek(saved)).toBe("pending");
  room.run(200);
  expect(await peek(saved)).toBe(true);
  expect(saves.slice(before).map(({ confirmed }) => confirmed)).toEqual([false]);
});

describe("one who leaves", () => {
  test.each([0, 60, 500])("has no seat after a kill %i ms later", async (ms) => {
    const { room, ann, said } = open();
    room.server.storage.fate = 300;
    ann.client.say("bye");
    const answer = ann.leave();
    expect(ann.client.status).toMatchObject({ state: "ended", why: "left" });
    room.run(ms);
    room.restart();
    room.run(3000);
    expect([room.world.seats, said(), room.server.room.peers.size]).toEqual([[], ["bye"], 0]);
    expect(await peek((await answer).saved)).toBe(true);
  });

  test("and comes back in the same tab is not put out by their old client", () => {
    const { room, ann } = open();
    ann.cut();
    ann.leave();
    const again = room.join({ key: "ann", tab: "tab", fps: 0 });
    room.run(6000);
    expect([again.client.status.state, room.world.seats.length]).toEqual(["playing", 1]);
  });

  test("gives up on a room that cannot be reached, and every request has its answer", async () => {
    const { room, ann, pay } = open();
    ann.stall(60_000);
    const answers = [pay(), ann.leave(), pay()];
    room.run(10_001);
    const unheard = "You left the room. No answer had come, so this may have been done.";
    expect(await Promise.all(answers.map(peek))).toEqual(
      [unheard, unheard, "You left the room."].map((reason) => ({ ok: false, reason })),
    );
  });
});

describe("in a sleeping room", () => {
  test("a request is saved without the tick, and hibernation loses no list or camera", async () => {
    const { room, ann, said } = asleep();
    ann.client.listPeople(true);
    ann.client.follow(7);
    room.run(1000);
    room.server.hibernate();
    const answer = ann.client.say("hi");
    room.run(200);
    expect([said(), await peek((await answer).saved)]).toEqual([["hi"], true]);
    expect([room.server.hasAlarm, room.server.hasTimer]).toEqual([false, false]);
    room.join({ watch: true, fps: 0 });
    room.run(500);
    expect([ann.client.people.length, [...room.server.room.peers.all][0].following]).toEqual([
      2, 7,
    ]);
  });

  test.each(["awake", "hibernating"])("a failed write is made good while it is %s", async (how) => {
    const { room, ann, said } = asleep();
    room.server.storage.fate = "fails";
    const answer = ann.client.say("one");
    room.run(1000);
    room.server.storage.fate = 0;
    if (how === "hibernating") {
      room.server.hibernate();
      ann.client.say("two");
    }
    room.run(10_000);
    expect(await peek((await answer).saved)).toBe(true);
    room.restart();
    expect(said()).toEqual(how === "awake" ? ["one"] : ["one", "two"]);
  });

  test.each([
    ["a line of chat", (client) => client.say("hi")],
    ["a command", (client) => client.command("pay", { coins: 1 })],
    ["opening the list of people", (client) => client.listPeople(true)],
  ])("%s finds a dead socket within 3 s, and leaves a live one alone", (_, act) => {
    const { room, ann } = asleep();
    const reconnecting = () => ann.client.status.state === "reconnecting";
    ann.client.say("anyone?");
    ann.stall(2000);
    expect(() => room.until(reconnecting, 40_000)).toThrow("Still false");
    ann.cut();
    act(ann.client);
    room.until(reconnecting, 3000);
  });
});

test("in a running room where nothing happens, a stall of 2 s causes no redial, whenever it starts", () => {
  const { room, ann } = open();
  const { play } = ann.client;
  for (let offsetMs = 0; offsetMs <= 1000; offsetMs += 90) {
    let heard = false;
    ann.onMessage = () => (heard = true);
    room.until(() => heard);
    room.run(offsetMs);
    ann.stall(2000);
    room.run(3000);
  }
  expect(ann.client.play).toBe(play);
});

describe("a slip is refused, and its sender plays on", () => {
  const loop = {};
  loop.loop = loop;
  test.each([
    ["pay", { coins: 6 }, "coins must be a whole number from 1 to 5"],
    ["pay", { coins: 1.5 }, "coins must be a whole number"],
    ["pay", { coins: "2" }, "coins must be a whole number"],
    ["pay", { coins: Number.NaN }, "coins must be a whole number"],
    ["pay", { coins: 2n }, "coins is not a value that can be sent"],
    ["pay", { coins: loop }, "coins is not a value that can be sent"],
    ["pay", { notes: 1 }, 'no field "notes"'],
    ["pay", null, "values: Invalid type"],
    ["steal", {}, 'has no command "steal"'],
    ["order", { note: "nine long" }, "at most 8 characters"],
    [
      "order",
      { hot: true, note: "東".repeat(700) },
      "note is too long: a request may be 2152 bytes",
    ],
    ["order", { size: "huge" }, "size must be one of small, large"],
    ["order", { tip: -4 }, "tip must be a number from 0 to 2.5"],
    ["order", { hot: 1 }, "hot must be true or false"],
    ["order", { turn: Infinity }, "turn must be a number of radians"],
  ])("%#: %s", async (name, values, reason) => {
    const { room, ann, pay, paid } = open();
    const { play } = ann.client;
    const answer = ann.command(name, values);
    pay();
    room.run(200);
    expect(await peek(answer)).toEqual({ ok: false, reason: expect.stringContaining(reason) });
    expect([paid(), ann.refusals.length, ann.client.play === play]).toEqual([1, 1, true]);
  });

  test("in any other request", () => {
    const { room, ann } = open();
    ann.client.say("x".repeat(5000));
    ann.client.rename("x".repeat(5000));
    ann.client.setBots({ bots: -1 });
    ann.client.follow(0.5);
    room.run(200);
    room.restart();
    room.run(1000);
    expect(ann.refusals.map((reason) => reason.match(/\w+/)[0])).toEqual(["text", "name", "bots"]);
    expect(ann.client.status.state).toBe("playing");
  });

  test("when it is 150 commands at once, and then one on every frame", () => {
    const { room, ann, pay, paid } = open();
    for (let i = 0; i < 150; i++) pay();
    room.run(1000);
    expect([paid(), ann.refusals.length]).toEqual([100, 50]);
    expect(ann.refusals[0]).toContain(
      "100 commands and other requests at once, and then 10 a second",
    );
    for (let frame = 0; frame < 3000; frame++) {
      pay();
      room.run(7);
    }
    room.run(200);
    expect([ann.client.status.state, paid() + ann.refusals.length]).toEqual(["playing", 3150]);
  });
});

test("the ledger forgets the longest gone, and never a member", () => {
  const ledger = new Ledger([]);
  for (let i = 0; i < 1000; i++) ledger.note(`${i}`, 1);
  expect(ledger.prune([{ client: "0" }])).toHaveLength(MAX_ABSENT_CLIENTS + 1);
  expect(["0", "1", "999"].map((client) => ledger.last(client))).toEqual([1, 0, 1]);
});
