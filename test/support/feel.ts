// What the players of a match were shown and felt, added up over players and over seeds.

import { heldAt } from "../../src/games/soccer/ball.ts";
import { soccer } from "../../src/games/soccer/index.ts";
import { netAt } from "../../src/games/soccer/pitch.ts";
import { angleTo, distance, PI } from "../../src/sim/maths/exact.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { ballsIn, giveBall } from "../games/soccer/pitch.ts";

const sum = (values) => values.reduce((a, b) => a + b, 0);

/** Plays the room that `open` makes of each seed for that long. `only` picks the players to ask. */
export function feel(open, { seeds, seconds, questions, only = () => true }) {
  const [witnesses, corrections, behind] = [[], [], []];
  let [bytes, mismatches] = [0, 0];
  for (const seed of seeds) {
    const room = open(seed);
    const { ruleset } = room;
    const players = room.players.filter(only);
    for (const player of players) {
      player.corrections.length = 0;
      bytes -= player.bytes.down;
      witnesses.push(player.witness(questions));
    }
    room.clock.every(50, () => {
      for (const { scene } of players) {
        const other = scene?.all(ruleset.avatar.name).find((avatar) => avatar !== scene.you);
        if (other) behind.push((room.server.room.nowTick - scene.tickOf(other)) * ruleset.tickMs);
      }
    });
    room.run(seconds * 1000);
    for (const player of players) {
      corrections.push(...player.corrections);
      bytes += player.bytes.down;
      mismatches += player.client.mismatches;
    }
  }
  const playerSeconds = witnesses.length * seconds;
  corrections.sort((a, b) => a - b);
  return {
    mismatches,
    bytesPerSecond: bytes / playerSeconds,
    behindMs: sum(behind) / behind.length,
    jumpsPerMinute: sum(witnesses.map((it) => it.jumpsPerMinute)) / witnesses.length,
    corrections: corrections.length,
    p99: corrections[Math.ceil(corrections.length * 0.99) - 1] ?? 0,
    correctionsPerMinute: (over = 0) =>
      (corrections.filter((size) => size > over).length * 60) / playerSeconds,
    tally(name, whose?) {
      const tallies = witnesses.map((witness) => witness.tally(name, whose));
      const total = (key) => sum(tallies.map((tally) => tally[key]));
      return { shown: total("shown"), untrue: total("untrue"), missed: total("missed") };
    },
  };
}

export const SOCCER_QUESTIONS = {
  "ball in goal": (scene) => ballsIn(scene).some((ball) => netAt(ball, scene.config.pitch)),

  /** You are drawn reaching a rival's ball, or taking it. */
  tackle({ you, all, config, tick, tickRate, events }) {
    if (!you) return false;
    const holder = all("player").find(({ hasBall, team }) => hasBall && team !== you.team);
    const open = holder && tick >= Math.max(you.graceUntil, holder.graceUntil);
    if (open && distance(you, heldAt(holder, config)) < you.radius + config.ball.radiusPx)
      return true;
    // A steal that is told of afterwards is news, and not a tackle that was drawn.
    const grace = (config.ball.stealGraceMs * tickRate) / 1000;
    return events.some(
      ({ name, subject }) =>
        name === "steal" && subject.id === you.id && tick < subject.graceUntil - grace + 3,
    );
  },
};

const SHOT_EVERY_MS = 2500;

/** One player runs at goal and shoots, again and again, at a keeper who darts along the line. A third looks on. */
export function shotsAtKeeper(network, seed) {
  const config = { celebrationMs: 500, kickOffMs: 500, matchSeconds: 1200 };
  const room = new VirtualRoom(soccer, { seed, config });
  const [shooter, keeper] = [0, 1, 2].map(() => room.join(network));
  const random = Random.seeded(seed);
  room.play();
  room.clock.every(200, () => keeper.press({ compass: true, y: random.int(-1, 1), sprint: true }));
  room.clock.every(SHOT_EVERY_MS, () => {
    const { globals, tick, config } = room.world;
    if (globals.lineUpAt !== 0 || tick < globals.kickOffAt) return;
    const { width, height } = config.pitch;
    const place = { x: width - random.between(90, 300), y: height / 2 + random.between(-90, 90) };
    const angle = angleTo(place, { x: width, y: height / 2 + random.between(-50, 50) });
    for (const player of room.world.all("player")) player.hasBall = false;
    giveBall(room.world, room.avatarOf(shooter), { ...place, angle, vx: 0, vy: 0 });
    Object.assign(room.avatarOf(keeper), { x: width - 20, y: height / 2, angle: PI });
    room.clock.after(300, () => shooter.press({ y: -1 }));
    room.clock.after(600, () => shooter.press({ y: -1, kick: true }));
    room.clock.after(900, () => shooter.press({}));
  });
  return room;
}
