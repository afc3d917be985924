import { expect, test } from "vitest";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { dots } from "../support/lobby-games.ts";
import { nim } from "../support/nim.ts";
import { VirtualCrowd } from "../support/relays.ts";

const GAMES = { ticks: dots("walk", { seats: 20, tickRate: 10 }), turns: nim({ turnMs: 0 }) };
/** Around each of the times at which something gives up, parks or may be put away. */
const PAUSES_MS = [0, 3, 20, 200, 1000, 3000, 4000, 5000, 8000, 12_000];
const SEEDS = Array.from({ length: 12 }, (_, seed) => seed);

test.each(Object.keys(GAMES).flatMap((game) => SEEDS.map((seed) => [game, seed])))(
  "in a game of %s, after the faults of seed %i everyone hears everything, and then all sleeps",
  (game, seed) => {
    const random = Random.seeded(seed);
    const pick = (list) => list[Math.floor(random.next() * list.length)];
    const room = new VirtualRoom(GAMES[game], { seed });
    const shares = { direct: 2, perRelay: 2, relays: 5 };
    const front = new VirtualCrowd(room, { shares, hopMs: pick([1, 10, 60]) });
    const join = () => room.dial({ fps: 0, roundTripMs: 40 });
    const players = Array.from({ length: 7 }, join);
    room.run(3000);
    const hide = (hidden) => {
      for (const { client } of players) client.setHidden(hidden);
    };
    let lines = 0;
    const deeds = [
      () => pick(players).say(`${lines++}`),
      () => pick(players).say(`${lines++}`),
      () => pick(players).client.setHidden(random.next() < 0.5),
      () => hide(true),
      () => pick(players).cut(),
      () => players.push(join()) && players.shift().leave(),
      () => pick(front.relays)?.kill(),
      () => pick(front.relays)?.stall(pick(PAUSES_MS)),
      () => front.lostSummonses++,
      () => room.restart(),
      () => front.deploy(),
    ];
    const putAway = () => {
      for (const relay of front.relays) if (relay && !relay.awake) relay.hibernate();
      const { hasTimer, hasAlarm } = room.server;
      if (!hasTimer && !hasAlarm && front.timers.size === 0) room.server.hibernate();
    };
    for (let step = 0; step < 40; step++) {
      pick(deeds)();
      const ms = pick(PAUSES_MS);
      room.run(ms);
      if (ms > 10_000) putAway();
    }

    hide(true);
    room.run(120_000);
    expect([front.timers.size, front.relays.filter(({ awake }) => awake)]).toEqual([0, []]);
    putAway();
    front.lostSummonses = 0;
    pick(players).say("The end");
    room.run(10_000);
    const chat = room.server.room.chat.lines.map(({ text }) => text);
    expect(chat.at(-1)).toBe("The end");
    expect(new Set(chat).size).toBe(chat.length);
    for (const player of players) expect(player.chat).toEqual(chat);
  },
);
