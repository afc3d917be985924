import {
  angle,
  axis,
  choice,
  defineGame,
  fixed,
  flag,
  grid,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
  text,
  tick,
} from "../../src/sim/index.ts";

const place = { x: fixed(0, 800), y: fixed(0, 600) };

/**
 * A game that puts every type of field and record on the wire, and whose rules draw on nothing of
 * the engine's that is free to change. `edit` may alter its definition first.
 */
export function sampler(edit = () => {}) {
  const definition = {
    id: "sampler",
    name: "Sampler",
    levels: () => ({ near: {}, far: {} }),
    room: { seats: 4, match: { minPlayers: 1, countdownMs: 100, lateJoin: true } },
    fields: {
      avatar: "dot",
      input: { x: axis(), aim: angle(), fire: flag(), reach: fixed(0, 100) },
      globals: { map: grid(choice(["floor", "wall"]), 6, 5), over: flag() },
      seat: { motto: text(12), hand: ownerOnly(list({ rank: int(1, 13), red: flag() }, 6)) },
      kinds: {
        dot: { ...place, aim: angle(), ammo: ownerOnly(int(0, 999)), luck: serverOnly(int(0, 9)) },
        shot: { ...place, until: tick(), target: ref() },
        ball: place,
      },
      events: { bang: { size: int(0, 99), secret: ownerOnly(int(0, 9)) } },
      commands: { boast: { motto: text(12) } },
    },
    kinds: {
      shot: {
        move(shot, world) {
          shot.x += 2;
          if (world.tick >= shot.until) world.remove(shot);
        },
      },
      ball: { foreseen: true, move: (ball) => Object.assign(ball, { x: (ball.x + 1) % 800 }) },
    },
    start: (world) => void world.add("ball", { x: 5, y: 5 }),
    spawn: () => ({ x: 400, y: 300 }),
    control(me, { x, aim, fire, reach }, world) {
      Object.assign(me, { x: (me.x + x + 700) % 700, aim });
      if (!fire || world.tick % 10 !== 0) return;
      me.ammo++;
      world.add("shot", { x: me.x, y: me.y + reach, until: world.tick + 25, target: me.id });
      world.emit("bang", me, { size: world.tick % 100, secret: 3 });
    },
    rules(world) {
      const { tick, globals, seats } = world;
      if (globals.over) world.finish();
      if (tick % 15 !== 0) return;
      globals.map.set(tick % 6, tick % 5, tick % 2 ? "wall" : "floor");
      for (const ball of world.all("ball")) ball.y += 7;
      for (const seat of seats) {
        seat.score += 3;
        seat.motto = `é中😀 ${tick}`;
        seat.hand = [...seat.hand.slice(-4), { rank: 1 + (tick % 13), red: tick % 2 === 0 }];
      }
    },
    commands: { boast: (seat, { motto }) => void Object.assign(seat, { motto }) },
  };
  edit(definition);
  return defineGame(definition);
}
