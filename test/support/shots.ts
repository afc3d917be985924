// What Arena's bullets are drawn doing, read from the scenes alone, against what the room scored.

import { arena } from "../../src/games/arena/index.ts";
import { distance } from "../../src/sim/maths/exact.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { playArena } from "../bench/matches/arena.ts";
import { crossed, duel, tap } from "./duel.ts";

const MUZZLE = { x: 1000, y: 2000 };
const BULLET_PX_PER_TICK = 8;
/** Between the centres of a bullet and a ranger that touch. */
const TOUCH_PX = 12;
/** A bullet has been seen to leave when it is this far from where it appeared. */
const CLEAR_PX = 12;
/** One that takes longer than this to leave seems to hang in the air. */
const HANGING_TICKS = 15;
/** An id is used again, but not this soon. */
const SAME_BULLET_TICKS = 90;

/** A network with that round trip, and jitter of 15% of it each way. */
export function line(roundTripMs) {
  return { roundTripMs, jitterMs: 0.15 * roundTripMs };
}

/** Each bullet that the room has had: when it was fired, by whom, and whom it hit. */
function watchRoom(room) {
  const { match } = room.server.room;
  const step = match.step.bind(match);
  const bullets = new Map();
  match.step = (inputs) => {
    step(inputs);
    for (const bullet of room.world.all("bullet"))
      if (!bullets.has(bullet)) bullets.set(bullet, { tick: room.world.tick, by: bullet.owner.id });
  };
  return () => [...bullets].map(([{ id, victim }, fired]) => ({ id, victim, ...fired }));
}

/** Each bullet that a player has been shown, and the first character that it was drawn touching. */
function watchScreen(player) {
  const sightings = [];
  const flying = new Map();
  player.onScene = (scene) => {
    const bullets = new Map(scene.all("bullet").map((bullet) => [bullet.id, bullet]));
    for (const [id, { x, y, owner }] of bullets) {
      if (flying.has(id)) continue;
      const sighting = { id, by: owner.id, tick: scene.tick, at: { x, y }, offsets: new Map() };
      flying.set(id, sighting);
      sightings.push(sighting);
    }
    for (const [id, sighting] of flying) {
      const bullet = bullets.get(id);
      if (bullet && distance(bullet, sighting.at) < CLEAR_PX)
        sighting.lingeredTicks = scene.tick - sighting.tick;
      for (const body of scene.all("character")) {
        const last = sighting.offsets.get(body.id);
        if (body.owner.id === sighting.by || !(bullet || last)) continue;
        // A bullet that has hit is taken away, so its last frame is carried on for the length of one more.
        if (!bullet && sighting.stopped) continue;
        const [x, y] = bullet
          ? [bullet.x - body.x, bullet.y - body.y]
          : [last.x + last.dx, last.y + last.dy];
        if (!sighting.touched && crossed(last ?? { x, y }, { x, y }, TOUCH_PX))
          Object.assign(sighting, { touched: body.id, ticks: scene.tick - sighting.tick });
        sighting.offsets.set(body.id, { x, y, dx: x - (last?.x ?? x), dy: y - (last?.y ?? y) });
      }
      if (bullet) sighting.stopped = bullet.spent;
      else flying.delete(id);
    }
  };
  return sightings;
}

/** Starts watching. What it returns gives a record for each bullet on each player's screen. */
function watch(room, players) {
  const fired = watchRoom(room);
  const screens = players.map((player) => ({ player, sightings: watchScreen(player) }));
  return () =>
    fired().flatMap(({ id, tick, by, victim }) =>
      screens.map(({ player, sightings }) => {
        const seen = sightings.find(
          (it) => it.id === id && Math.abs(it.tick - tick) < SAME_BULLET_TICKS,
        );
        const you = room.avatarOf(player).id;
        return { tick, own: by === player.seatId, you, victim, seen, touched: seen?.touched ?? 0 };
      }),
    );
}

/** Shares from 0 to 1, each with the number of bullets that it is a share `of`. */
export function honesty(records) {
  const share = (among, holds) => {
    const all = records.filter(among);
    return { share: all.filter(holds).length / all.length, of: all.length };
  };
  const agree = ({ touched, victim }) => touched === victim;
  return {
    hitsThatScore: share(({ own, touched }) => own && touched, agree),
    hanging: share(
      ({ own, seen }) => own && seen,
      ({ seen }) => seen.lingeredTicks > HANGING_TICKS,
    ),
    shotsThatScore: share(
      ({ own }) => own,
      ({ victim }) => victim,
    ),
    scoresDrawnHitting: share(({ own, victim }) => own && victim, agree),
    missesThatMiss: share(
      ({ own, seen, touched, you }) => !own && seen && touched !== you,
      ({ victim, you }) => victim !== you,
    ),
    hitsOnYouThatScore: share(({ touched, you }) => touched === you, agree),
    woundsDrawnHitting: share(({ victim, you }) => victim === you, agree),
    hitsOnOthersThatScore: share(
      ({ own, touched, you }) => !own && touched && touched !== you,
      agree,
    ),
  };
}

/** How a target moves. Each returns how to stop it. */
const TARGETS = {
  runs(_, target, random) {
    target.press({ y: random.pick([-1, 1]) });
    return () => {};
  },
  strafes(room, target, random) {
    let y = random.pick([-1, 1]);
    return repeat(room, random, () => {
      y = -y;
      target.press({ y });
    });
  },
  wanders: (room, target, random) =>
    repeat(room, random, () => target.press({ x: random.int(-1, 1), y: random.int(-1, 1) })),
  shivers: (room, target, random) =>
    repeat(room, random, () => target.press({ y: random.int(-1, 1) }), [50, 150]),
  /** Zigzags at the shooter, and round them. */
  charges: (room, target, random) =>
    repeat(
      room,
      random,
      () => {
        const { x, y } = room.avatarOf(target);
        const back = Math.abs(MUZZLE.y - y) > 40;
        target.press({
          x: Math.sign(MUZZLE.x - x),
          y: back ? Math.sign(MUZZLE.y - y) : random.int(-1, 1),
        });
      },
      [100, 300],
    ),
  /** Turns back, or sets off, a human's reaction time after each bullet appears. */
  dodges(room, target, random) {
    const known = new Set();
    let y = random.int(-1, 1);
    target.press({ y });
    return room.clock.every(16, () => {
      for (const { id } of target.scene.all("bullet")) {
        if (known.has(id)) continue;
        known.add(id);
        room.clock.after(random.between(150, 250), () => {
          y = -y || random.pick([-1, 1]);
          target.press({ y });
        });
      }
    });
  },
};

export const MOVES = Object.keys(TARGETS);
/** From how far a shooter opens fire. Further off, a bullet has long reached its target's time. */
const RANGE_PX = [40, 150];

function repeat(room, random, act, [leastMs, mostMs] = [200, 600]) {
  let stop = () => {};
  const again = () => {
    act();
    stop = room.clock.after(random.between(leastMs, mostMs), again);
  };
  again();
  return () => stop();
}

/**
 * Aims by the player's own screen, give or take 15 px. It leads the rival by the bullet's flight and by
 * the lag: half of the time by all of that, and otherwise by any part of it.
 */
function aimAt(rival, scene, random) {
  const { you } = scene;
  const lag = scene.tick - scene.tickOf(rival);
  const lead = distance(you, rival) / BULLET_PX_PER_TICK + lag * Math.min(1, random.between(0, 2));
  const [x, y] = ["x", "y"].map(
    (axis) => rival[axis] + rival[`v${axis}`] * lead + random.between(-15, 15) - you[axis],
  );
  return Math.atan2(y, x);
}

/** Bursts of three shots from a shooter who stands or sidesteps. */
export function shootAt(moves, { shooter, target = shooter, seed = 1, shots = 90 }) {
  const { room, a, b, place, rivalOf } = duel([shooter, target], { seed });
  const random = Random.seeded(seed, 11);
  const records = watch(room, [a, b]);
  for (let burst = 0; burst < shots / 3; burst++) {
    place(a, MUZZLE.x, MUZZLE.y);
    place(b, MUZZLE.x + random.between(...RANGE_PX), MUZZLE.y);
    const stop = TARGETS[moves](room, b, random);
    // One who runs is then about to cross in front of the shooter.
    room.run(200);
    if (moves === "runs" || moves === "dodges") room.avatarOf(b).y -= 50 * room.avatarOf(b).vy;
    room.run(500);
    const held = { y: random.pick([-1, 0, 0, 1]) };
    for (let shot = 0; shot < 3; shot++) {
      tap(room, a, { fire: true, aim: aimAt(rivalOf(a), a.scene, random) }, held);
      room.run(random.between(180, 260));
    }
    a.press({});
    const passed = (bullet) => distance(bullet, MUZZLE) > distance(room.avatarOf(b), MUZZLE) + 60;
    room.run(300);
    room.until(() => room.world.all("bullet").every(passed));
    room.run(400);
    stop();
    for (const bullet of room.world.all("bullet")) room.world.remove(bullet);
  }
  return records();
}

/** Players who run about `classic` and fire at the nearest that they see, among as many bots. */
export function brawl(networks, { seed = 1, seconds = 30 } = {}) {
  const config = { pickups: { enabled: false } };
  const room = new VirtualRoom(arena, { seed, config, bots: networks.length, skill: "normal" });
  const players = networks.map((network) => room.join(network));
  room.run(2000);
  const records = watch(room, players);
  let firing = true;
  for (const [i, player] of players.entries()) {
    const random = Random.seeded(seed, i);
    const press = (input) => {
      const { you } = player.scene;
      const [, rival] = player.scene
        .all("character")
        .sort((p, q) => distance(you, p) - distance(you, q));
      const aim = aimAt(rival, player.scene, random);
      player.press({ ...input, aim, fire: firing && input.fire });
    };
    playArena(room.clock, press, random);
  }
  room.run(seconds * 1000);
  firing = false;
  const settled = records().length;
  room.run(2500);
  return records().slice(0, settled);
}
