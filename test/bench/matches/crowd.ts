import { spacewar } from "../../../src/games/spacewar/index.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { VirtualCrowd } from "../../support/relays.ts";
import { playSpacewar } from "./spacewar.ts";

const JOINS_PER_SECOND = 400;
const PLAY_MS = 4000;

/**
 * That many real clients play as in SpaceWar's reference match, through the real relays. One relay
 * is killed, then the room, and then all at once, as by a deploy.
 */
export function crowdThroughKills(
  count,
  game = spacewar,
  options = { level: "galaxy" },
  play = playSpacewar,
) {
  const room = new VirtualRoom(game, options);
  const front = new VirtualCrowd(room);
  const { clock, players } = room;
  for (let i = 0; i < count; i++) {
    const player = room.dial({ fps: 0, roundTripMs: 20 + (i % 180), jitterMs: 5 });
    play(clock, (input) => player.press(input), Random.seeded(i));
    room.run(1000 / JOINS_PER_SECOND);
  }
  room.until(() => players.every(({ seatId }) => seatId));
  const seats = players.map(({ seatId }) => seatId);
  const plays = () => players.map(({ client }) => client.play);

  /** The most that the room, and any relay, was sent in one second of that. */
  function ratesDuring(work) {
    for (const object of [front, ...front.relays]) object.perSecond.clear();
    work();
    const most = ({ perSecond }) => Math.max(...perSecond.values());
    return [most(front), Math.max(...front.relays.map(most))];
  }

  /** Returns how long it is until that many have the match again. */
  function backAfter(kill, many = count) {
    const [before, killedAt] = [plays(), clock.now()];
    kill();
    room.until(() => plays().filter((it, i) => it !== before[i]).length >= many, 30_000);
    return clock.now() - killedAt;
  }

  room.run(1000);
  const [roomRate, relayRate] = ratesDuring(() => room.run(PLAY_MS));
  const seen = {
    relays: front.relays.length,
    roomRate,
    relayRate,
    behindKilled: front.relays[0].sockets.size,
  };
  const before = plays();
  backAfter(() => front.relays[0].kill(), seen.behindKilled);
  seen.redialled = plays().filter((it, i) => it !== before[i]).length;
  [seen.rushRate] = ratesDuring(() => {
    seen.killBackMs = backAfter(() => room.restart());
    seen.deployBackMs = backAfter(() => front.deploy());
  });
  room.run(1000);
  return {
    ...seen,
    seatsLost: players.filter(({ seatId }, i) => seatId !== seats[i]).length,
    mismatches: players.reduce((total, { client }) => total + client.mismatches, 0),
  };
}
