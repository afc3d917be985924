import { describe, expect, test } from "vitest";
import { axis, defineGame, fixed, flag, int, tick } from "../../src/sim/index.ts";
import { contract } from "../../src/testing/contract.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const place = { x: fixed(0, 800), y: fixed(0, 600) };

/** Three rounds of 2 s, in each of which the first seat scores. Bombs cannot be laid on one another. */
function bombs({ room, ...hooks } = {}) {
  return defineGame({
    id: "bombs",
    name: "Bombs",
    room: { seats: 3, match: { countdownMs: 1000 }, ...room },
    fields: {
      avatar: "runner",
      input: { x: axis(), lay: flag() },
      kinds: { runner: { ...place, dx: axis(), purse: int(0, 9) }, bomb: place },
      globals: { ends: tick(), laid: int(0, 9) },
    },
    kinds: {
      runner: {
        move(runner) {
          runner.x = Math.min(Math.max(runner.x + runner.dx * 2, 0), 800);
        },
      },
    },
    start(world) {
      world.globals.ends = world.tick + world.ticks(3000);
    },
    spawn: () => ({ x: 100, y: 100 }),
    control(me, input, world) {
      me.dx = input.x;
      if (input.lay && !world.nearest("bomb", me, 30)) world.add("bomb", { x: me.x, y: me.y });
    },
    timers: {
      ends(world) {
        world.seats[0].score++;
        if (world.round < 3) world.nextRound();
        else world.finish();
      },
    },
    ...hooks,
  });
}

function playing(options, network = {}) {
  const room = new VirtualRoom(bombs(options));
  const [ann, bob] = [room.join({ key: "ann", ...network }), room.join(network)];
  room.play();
  return { room, ann, bob };
}

test.each(contract(bombs()))("$title", ({ run }) => run());

describe("rounds", () => {
  test("each have a countdown and a fresh field, keep the scores, and end in one result", () => {
    const { room, ann } = playing();
    const { id } = room.server.room.match;
    const seen = [];
    ann.press({ lay: true });
    ann.onScene = ({ phase, round, seat, all }) => {
      const now = `${round} ${phase} ${seat.score}`;
      if (now !== seen.at(-1)) seen.push(now);
      if (phase === "countdown") expect(all("bomb")).toEqual([]);
    };
    room.until(() => ann.scene.result, 20_000);
    expect(seen).toEqual([
      "1 playing 0",
      "2 countdown 1",
      "2 playing 1",
      "3 countdown 2",
      "3 playing 2",
      "3 results 3",
    ]);
    expect([ann.scene.result.id, ann.client.mismatches]).toEqual([id, 0]);
    ann.onScene = undefined;
    room.play();
    expect([room.world.round, room.seatOf(ann).score]).toEqual([1, 0]);
  });

  test("go on through a restart and a leaving, and let no latecomer in between them", () => {
    const { room, ann, bob } = playing();
    room.until(() => room.world.phase === "countdown");
    bob.leave();
    const cy = room.join();
    room.run(300);
    room.restart();
    room.until(() => room.world.phase === "playing");
    expect([room.world.round, room.seatOf(ann).score, cy.seatId]).toEqual([2, 1, 0]);
    expect(room.world.departed).toHaveLength(1);
  });

  test("end at the first hook that says so", () => {
    const rules = (world) => {
      if (world.globals.ends === 0) world.seats[1].score++;
    };
    const { room } = playing({ rules });
    room.until(() => room.world.round === 2);
    expect(room.world.seats.map(({ score }) => score)).toEqual([1, 0]);
  });

  test("leave a result that the bots' getting up cannot replace", () => {
    const leave = (_seat, world) => world.seats.length < 2 && world.finish();
    const room = new VirtualRoom(bombs({ leave, bot: () => ({}) }), { bots: 1 });
    const ann = room.join({ fps: 0 });
    room.until(() => room.server.room.match.sim.lifecycle.$startable);
    ann.client.start();
    room.until(() => room.world.phase === "results", 20_000);
    ann.client.continue();
    room.run(500);
    const { phase, result } = room.server.room.match;
    expect([phase, result.standings.length]).toEqual(["waiting", 2]);
  });
});

describe("control", () => {
  const endless = { room: { match: undefined }, timers: {} };

  test("can look before it lays, and is predicted", () => {
    const { room, ann } = playing(endless, { roundTripMs: 200, jitterMs: 30 });
    room.run(1000);
    let most = 0;
    ann.onScene = ({ all, you }) => {
      most = Math.max(most, all("bomb").length);
      expect(all("bomb").length).toBeLessThanOrEqual(Math.ceil((you.x - 100) / 30) + 1);
    };
    ann.press({ x: 1, lay: true });
    room.run(2000);
    ann.press({});
    room.run(1000);
    const xs = room.world.all("bomb").map(({ x }) => x - 100);
    expect([xs, most, ann.corrections]).toEqual([[0, 32, 64, 96, 128, 160, 192, 224], 8, []]);
  });

  test.each([
    ["visible", { kinds: { bomb: { visible: (bomb) => bomb.x < 300 } } }],
    ["an area of interest", { room: { interest: { halfWidth: 150, halfHeight: 150 } } }],
  ])("finds nothing that %s hides from its player", (_, hiding) => {
    let found = [];
    const control = (me, _input, world) => {
      if (!me.$row.sim.authority) return;
      const far = world.get("bomb", ids[0]);
      const lists = [world.all("bomb"), world.near("bomb", me, 999)];
      found = [
        far,
        ...lists.map((list) => list.map(({ x }) => x)),
        world.nearest("bomb", { x: 800, y: 100 }, 999)?.x,
      ];
    };
    const ids = [];
    const room = new VirtualRoom(
      bombs({ timers: {}, ...hiding, room: { ...hiding.room, match: undefined }, control }),
    );
    room.join({ fps: 0 });
    ids.push(...[400, 200, 120].map((x) => room.world.add("bomb", { x, y: 100 }).id));
    room.run(100);
    expect(found).toEqual([undefined, [200, 120], [200, 120], 200]);
    expect(room.world.all("bomb")).toHaveLength(3);
  });
});

describe("a player who is away", () => {
  const away = (room) => playing({ room: { match: undefined, ...room }, timers: {} }, { fps: 0 });
  const wait = (room, bob, minutes) => {
    for (let i = 0; i < minutes; i++) {
      bob.press({ lay: i % 2 === 0 });
      room.run(60_000);
    }
  };

  test("can keep their avatar and all that it holds, with nothing pressed", () => {
    const { room, ann } = away({ away: "stay" });
    const avatar = room.avatarOf(ann);
    avatar.purse = 7;
    ann.press({ x: 1 });
    room.run(200);
    ann.close();
    room.run(30_000);
    expect([avatar.exists, avatar.owner.away, avatar.dx]).toEqual([true, true, 0]);
    expect(room.avatarOf(room.join({ key: "ann", fps: 0 })).purse).toBe(7);
  });

  test.each([
    ["gone", (ann) => ann.close()],
    ["hidden", (ann) => ann.client.setHidden(true)],
  ])("and %s keeps their seat for as long as the game says", (_, go) => {
    const { room, ann, bob } = away({ holdMs: 10.5 * 60_000, tickRate: 5 });
    go(ann);
    wait(room, bob, 5);
    room.restart();
    wait(room, bob, 5);
    expect(room.world.seats).toHaveLength(2);
    wait(room, bob, 1);
    expect(room.world.seats).toHaveLength(1);
  });

  test("loses it sooner if the game says so", () => {
    const { room, ann } = away({ holdMs: 5000 });
    ann.close();
    room.run(5500);
    expect(room.world.seats).toHaveLength(1);
  });
});
