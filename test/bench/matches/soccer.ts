import { heldAt } from "../../../src/games/soccer/ball.ts";
import { soccer } from "../../../src/games/soccer/index.ts";
import { goalOf, rivalsOf } from "../../../src/games/soccer/pitch.ts";
import { angleTo, distance, turnBetween } from "../../../src/sim/maths/exact.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";

const GLANCE_MS = 150;

/**
 * The keys of a keen player with the default camera. Nobody holds a position: everyone runs at the
 * ball, or alongside a team-mate who has it. The holder runs at goal, and kicks when facing it.
 */
function keysFor(me, players, loose, config, random) {
  const holder = players.find(({ hasBall }) => hasBall);
  const goal = goalOf(rivalsOf(me.team), config.pitch);
  let target = holder ? heldAt(holder, config) : (loose ?? me);
  if (me.hasBall) target = goal;
  else if (holder?.team === me.team) target = { x: (holder.x + goal.x) / 2, y: me.y };
  const off = turnBetween(me.angle, angleTo(me, target));
  const [aside, range] = [Math.abs(off), distance(me, target)];
  return {
    y: aside < 1.2 ? -1 : Number(aside > 2.2),
    x: aside > 0.6 && aside < 2.6 ? Math.sign(off) : 0,
    turn: aside > 0.25 ? Math.sign(off) : 0,
    sprint: range > 120 && me.radius > (me.sprint ? 14 : 17),
    kick: me.hasBall && aside < 0.4 && (range < 350 || random.chance(0.3)),
  };
}

/** Looks at the pitch every 150 ms, and changes keys to suit. `look` returns what the player sees. */
export function playSoccer(clock, look, press, random) {
  clock.after(random.between(0, GLANCE_MS), () =>
    clock.every(GLANCE_MS, () => {
      const { me, players, ball, config } = look();
      if (me) press(keysFor(me, players, ball, config, random));
    }),
  );
}

/** Has a virtual player play by what its own screen shows. */
function playByEye(room, player, seed) {
  const look = () => {
    const scene = player.draw();
    const [players, [ball]] = [scene.all("player"), scene.all("ball")];
    return { me: scene.you, players, ball, config: scene.config };
  };
  playSoccer(room.clock, look, (input) => player.press(input), Random.seeded(seed));
}

/** The reference match: 10 players, five a side, at 30 frames a second. */
export function soccerMatch(
  network = { roundTripMs: 100 },
  { seed = 1, players = 10, ...options } = {},
) {
  const room = new VirtualRoom(soccer, { seed, ...options });
  for (let i = 0; i < players; i++) playByEye(room, room.join(network), 100 * (seed - 1) + i);
  room.play();
  room.run(2000);
  return room;
}
