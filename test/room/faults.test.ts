import { describe, expect, test } from "vitest";
import { HALT_MS } from "../../src/room/limits.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualPlayer } from "../../src/testing/player.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { faulty } from "../support/faulty.ts";
import { drift } from "../support/lobby-games.ts";

describe("a hook that throws", () => {
  function playing() {
    const { game, trouble } = faulty();
    const room = new VirtualRoom(game, { bots: 2 });
    room.server.survivesErrors = true;
    const join = () => room.dial({ fps: 0, onError() {} });
    const [ann, bob] = [join(), join()];
    room.run(500);
    room.seatOf(ann).score = 7;
    const errors = () => room.server.logs.filter(({ event }) => event === "game-error");
    return { room, trouble, ann, bob, join, errors };
  }

  test.each(["move", "control", "rules", "bot", "spawn", "join", "leave"])(
    "once, in %s, is logged, and the match goes on",
    (failing) => {
      const { room, trouble, ann, bob, join, errors } = playing();
      const { tick } = room.world;
      Object.assign(trouble, { failing, times: 1 });
      bob.leave();
      const cy = join();
      room.run(3000);
      // A tick that sends no frames may be waiting for the next.
      room.server.room.alarm();
      expect(errors()).toMatchObject([
        { game: "faulty", outcome: "carried-on", error: { message: `${failing} failed` } },
      ]);
      expect(errors()[0].tick).toBeGreaterThanOrEqual(tick);
      expect(room.world.tick - tick).toBeGreaterThanOrEqual(179);
      expect([room.seatOf(ann).score, ann.client.mismatches]).toEqual([7, 0]);
      expect([room.world.seats.length, room.world.all("dot").length]).toEqual([3, 3]);
      expect(room.avatarOf(cy)).toBeDefined();
    },
  );

  test("three times costs the match, but not the room", () => {
    const { room, trouble, ann, errors } = playing();
    Object.assign(trouble, { failing: "rules", times: 3 });
    room.run(1000);
    expect(errors().map(({ outcome }) => outcome)).toEqual([
      "carried-on",
      "carried-on",
      "new-match",
    ]);
    expect([ann.client.status.state, room.seatOf(ann).score]).toEqual(["playing", 0]);
  });

  test.each(["move", "rules", "join"])(
    "always, in %s, ends in `broken` with nothing left running, until it is mended",
    (failing) => {
      const { room, trouble, ann, join, errors } = playing();
      trouble.failing = failing;
      join();
      room.run(1000);
      const early = join();
      room.run(HALT_MS);
      for (const { client } of [ann, early]) expect(client.status.why).toBe("broken");
      expect([errors().length, room.server.hasTimer, room.server.hasAlarm]).toEqual([
        5,
        false,
        false,
      ]);
      trouble.failing = "";
      const late = join();
      room.run(500);
      expect(room.avatarOf(late)).toBeDefined();
    },
  );

  test("in a command is refused, logged sparingly, and cannot be used to end the match", () => {
    const { room, trouble, ann, errors } = playing();
    trouble.failing = "command";
    for (let i = 0; i < 20; i++) ann.command("pick", { shade: 1 });
    room.run(500);
    expect(ann.refusals).toEqual(Array(20).fill('The command "pick" failed.'));
    expect([errors().length, room.seatOf(ann).score]).toEqual([5, 7]);
  });

  test("now and then never adds up", () => {
    const { room, trouble, ann, errors } = playing();
    room.clock.every(31_000, () => Object.assign(trouble, { failing: "rules", times: 1 }));
    room.run(200_000);
    expect([errors().length, room.seatOf(ann).score]).toEqual([6, 7]);
  });
});

describe("a client that cannot follow the room stops asking", () => {
  function follower(move, options) {
    const room = new VirtualRoom(faulty().game);
    const game = { ...faulty().game, kinds: { dot: { move } } };
    const { client } = new VirtualPlayer(
      game,
      room.server.dial(),
      room.clock,
      Random.seeded(1),
      options,
    );
    room.run(60_000);
    return client;
  }

  test("when its state always fails the checksum", () => {
    const client = follower((dot) => dot.x++, {});
    expect([client.status.why, client.mismatches]).toEqual(["outdated", 6]);
  });

  test("when a hook always throws on its side", () => {
    const errors = [];
    const client = follower((dot) => dot.no.such, { onError: (error) => errors.push(error) });
    expect([client.status.why, errors.length]).toEqual(["broken", 6]);
  });
});

describe.each([2000, 0])("with ALARM_MS at %i, a room keeps its speed", (alarmMs) => {
  function ticksInAMinute(upset) {
    const room = new VirtualRoom(drift, { alarmMs });
    const ann = room.join({ fps: 0 });
    const { tick } = room.world;
    upset(room);
    room.run(60_000);
    expect(ann.client.status.state).toBe("playing");
    return room.world.tick - tick;
  }

  test("through repeated alarms", () => {
    const ticks = ticksInAMinute(({ clock, server }) => clock.every(7, () => server.room.alarm()));
    expect(Math.abs(ticks - 3600)).toBeLessThanOrEqual(1);
  });

  test("through late ones", () => {
    const ticks = ticksInAMinute(({ server }) =>
      Object.assign(server, { alarmFate: alarmMs ? 30_000 : 100 }),
    );
    expect(Math.abs(ticks - 3600)).toBeLessThanOrEqual(8);
  });

  test("after a lost one", () => {
    const ticks = ticksInAMinute(({ clock, server }) => {
      server.alarmFate = "lost";
      clock.after(alarmMs + 100, () => Object.assign(server, { alarmFate: 0 }));
    });
    // With no timer between alarms, the tick waits for the next message.
    expect(ticks).toBeGreaterThanOrEqual(alarmMs ? 3599 : 3510);
    expect(ticks).toBeLessThanOrEqual(3601);
  });
});

describe("a page of another build than its room", () => {
  const meet = (options) => {
    const room = new VirtualRoom(drift);
    const { client } = room.dial({ build: "page", fps: 0, ...options });
    room.run(5 * 60_000);
    return { room, client };
  };

  test("is outdated if the Worker differs from it too", () => {
    expect(meet({ place: { build: "test" } }).client.status.why).toBe("outdated");
  });

  test.each([
    ["the Worker agrees with it", { place: { build: "page" } }],
    ["it has reloaded already", { place: { build: "test" }, reloaded: true }],
  ])("says updating if %s, and plays when the room catches up", (_, options) => {
    const { room, client } = meet(options);
    expect(client.status.state).toBe("updating");
    expect(client.connection.up.messages).toBeLessThan(90);
    room.server.room.platform.build = "page";
    room.until(() => client.status.state === "playing", 10_100);
  });

  test("does not wait for ever after its reload", () => {
    const { room, client } = meet({ reloaded: true });
    room.run(75_000);
    expect(client.status.why).toBe("outdated");
  });
});
