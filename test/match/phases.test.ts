import { describe, expect, test } from "vitest";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { sprint } from "../support/sprint.ts";

const bots = (room) => room.world.seats.filter(({ bot }) => bot).length;

function msUntil(room, phase) {
  const start = room.clock.now();
  room.until(() => room.world.phase === phase, 120_000);
  return room.clock.now() - start;
}

function win(room, player) {
  player.press({ x: 1 });
  msUntil(room, "results");
  player.press({});
}

describe("a private room", () => {
  test("waits for its host, who is its creator, and for nobody else", () => {
    const room = new VirtualRoom(sprint());
    const [host, guest] = [room.join(), room.join()];
    room.run(70_000);
    guest.client.start();
    room.run(100);
    expect([room.world.phase, guest.refusals]).toEqual([
      "waiting",
      ["Only the host can start a match."],
    ]);
    host.client.start();
    expect(room.world.phase).toBe("countdown");
    expect(msUntil(room, "playing")).toBeCloseTo(3000, -2);
  });

  test("keeps its host while they are in another app, even if the phone closes the socket", () => {
    const room = new VirtualRoom(sprint());
    const host = room.join({ fps: 0 });
    host.client.setHidden(true);
    host.stall(200_000);
    room.server.restart();
    const guest = room.join({ fps: 0 });
    room.run(199_000);
    expect(guest.client.role.host).toBe(false);
    host.client.setHidden(false);
    room.until(
      () => room.server.room.peers.size === 2 && host.client.status.state === "playing",
      20_000,
    );
    expect([host.client.role.host, guest.client.role.host]).toEqual([true, false]);
  });

  test("passes the role on when the host leaves", () => {
    const room = new VirtualRoom(sprint());
    const [host, guest] = [room.join(), room.join()];
    host.client.leave();
    room.until(() => guest.client.role.host && guest.scene?.seat.host, 1000);
  });

  test("starts when it fills", () => {
    const room = new VirtualRoom(sprint({ seats: 2 }));
    room.join();
    room.join();
    expect(msUntil(room, "countdown")).toBeLessThan(100);
  });

  test("cannot be started below its minimum", () => {
    const room = new VirtualRoom(sprint());
    const host = room.join();
    host.client.start();
    room.run(100);
    expect([room.world.phase, host.refusals.length]).toEqual(["waiting", 1]);
  });

  test("shows the results until the host continues, and then has a rematch from nothing", () => {
    const room = new VirtualRoom(sprint(), { bots: 2 });
    const host = room.join();
    expect(bots(room)).toBe(0);
    room.play();
    expect(bots(room)).toBe(2);
    win(room, host);
    room.run(60_000);
    expect([host.scene.phase, host.scene.seat.score]).toEqual(["results", 1]);
    host.client.continue();
    room.run(100);
    expect([host.scene.phase, bots(room), host.scene.entities]).toEqual(["waiting", 0, []]);
    room.play();
    expect([room.seatOf(host).score, room.avatarOf(host).x]).toEqual([0, 0]);
  });
});

describe("a public room", () => {
  test("starts once it has its minimum of humans, and has a rematch 10 s after the results", () => {
    const room = new VirtualRoom(sprint(), { public: true });
    const first = room.join();
    room.run(5000);
    room.join();
    expect(msUntil(room, "countdown")).toBeLessThan(100);
    win(room, first);
    expect(msUntil(room, "countdown")).toBeCloseTo(10_000, -3);
  });

  test("starts with bots after 10 s", () => {
    const room = new VirtualRoom(sprint(), { public: true, bots: 3 });
    room.join();
    expect(msUntil(room, "countdown")).toBeCloseTo(10_000, -3);
    expect(bots(room)).toBe(3);
  });

  test("without bots is called off after the longest wait, and says why", () => {
    const room = new VirtualRoom(sprint(), { public: true });
    const { client } = room.join({ fps: 0 });
    room.run(49_000);
    expect(client.status.state).toBe("playing");
    room.run(2000);
    expect(client.status).toEqual({
      state: "ended",
      why: "called-off",
      reason: "Fewer than 2 players came within 50 s.",
    });
    expect(room.server.hasTimer).toBe(false);
  });
});

test("nobody moves during the countdown, and the first step is not mispredicted", () => {
  const room = new VirtualRoom(sprint(), { bots: 1 });
  const host = room.join({ roundTripMs: 200 });
  room.run(1000);
  host.client.start();
  host.press({ x: 1 });
  msUntil(room, "playing");
  expect(room.avatarOf(host).x).toBe(0);
  room.run(1000);
  expect([host.scene.you.x > 50, host.corrections]).toEqual([true, []]);
});

test("a countdown stops if the players fall below the minimum", () => {
  const room = new VirtualRoom(sprint());
  const [host, guest] = [room.join(), room.join()];
  host.client.start();
  room.run(1000);
  guest.client.leave();
  expect(msUntil(room, "waiting")).toBeLessThan(100);
});

test("whoever comes too late watches until the rematch", () => {
  const room = new VirtualRoom(sprint(), { bots: 3 });
  const host = room.join();
  room.play();
  const late = room.join();
  room.run(500);
  expect([late.seatId, late.scene.entities.length]).toEqual([0, 4]);
  win(room, host);
  room.run(100);
  host.client.start();
  room.until(() => late.scene.you, 1000);
  expect(bots(room)).toBe(2);
});

test("where late joins are allowed, a bot gives up its seat at once", () => {
  const room = new VirtualRoom(sprint({ match: { lateJoin: true } }), { bots: 3 });
  room.join();
  room.play();
  const late = room.join();
  room.until(() => late.scene?.you, 500);
  expect([bots(room), room.world.seats.length]).toEqual([2, 4]);
});

test("when no human is left alive, a rematch is offered at once", () => {
  const room = new VirtualRoom(sprint(), { bots: 3 });
  const host = room.join();
  room.play();
  room.run(200);
  expect(host.scene.startable).toBe(false);
  room.seatOf(host).score = -1;
  room.world.remove(room.avatarOf(host));
  room.until(() => host.scene.startable, 200);
  host.client.start();
  room.until(() => host.scene.phase === "countdown" && host.scene.you, 200);
});

test("an away player's avatar can be driven by a bot", () => {
  const room = new VirtualRoom(sprint({ away: "bot" }));
  const [, guest] = [room.join(), room.join()];
  room.play();
  room.avatarOf(guest).x = 50;
  guest.client.close();
  room.run(2500);
  expect(room.avatarOf(guest).x).toBe(50);
  room.run(2000);
  expect(room.avatarOf(guest).x).toBe(0);
});

test("a result is saved, confirmed, before anyone is told of it", () => {
  const room = new VirtualRoom(sprint(), { bots: 1 });
  const host = room.join();
  room.play();
  let saveWhenTold = null;
  host.onMessage = () => {
    if (host.client.play.confirmed.lifecycle.$phase === "results")
      saveWhenTold ??= room.server.saves.at(-1);
  };
  win(room, host);
  room.run(50);
  room.server.restart();
  expect([saveWhenTold.confirmed, room.world.phase, room.seatOf(host).score]).toEqual([
    true,
    "results",
    1,
  ]);
});

test("`finish` does nothing outside play", () => {
  const room = new VirtualRoom(sprint(), { bots: 1 });
  const host = room.join({ fps: 0 });
  room.run(100);
  room.world.finish();
  expect(room.world.phase).toBe("waiting");
  host.client.start();
  msUntil(room, "countdown");
  room.world.finish();
  expect(room.world.phase).toBe("countdown");
});
