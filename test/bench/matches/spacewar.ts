import assert from "node:assert";
import { serialize } from "node:v8";
import { spacewar } from "../../../src/games/spacewar/index.ts";
import { Deliveries } from "../../../src/room/deliveries.ts";
import { ownerConfig, rulesetFor } from "../../../src/room/options.ts";
import { Room } from "../../../src/room/room.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualClock } from "../../../src/testing/clock.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { encodeInput } from "../../../src/wire/input.ts";

/**
 * Four keys, each out of step with the others, with times that vary by half either way: a turn of
 * 250 ms every 750 ms, a burn of 1 s every 2 s, the first weapon held for 600 ms every 1.5 s, and a
 * tap of the second every 5 s. That is about five key changes a second.
 */
export function playSpacewar(clock, press, random) {
  const input = { turn: 0, thrust: false, primary: false, secondary: false };
  const vary = (ms) => ms * random.between(0.5, 1.5);
  const work = (key, pressed, heldMs, releasedMs) => {
    const released = input[key];
    const set = (value, ms, next) => {
      press({ ...Object.assign(input, { [key]: value }) });
      clock.after(vary(ms), next);
    };
    const down = () => set(pressed(), heldMs, () => set(released, releasedMs, down));
    clock.after(random.between(0, releasedMs), down);
  };
  work("turn", () => random.pick([-1, 1]), 250, 500);
  work("thrust", () => true, 1000, 1000);
  work("primary", () => true, 600, 900);
  work("secondary", () => true, 100, 4900);
}

/**
 * The reference match: 8 players around the planet of `planet`, at 30 frames a second. It has
 * respawns, so that all eight keep playing for as long as it is measured.
 */
export function spacewarMatch(network = { roundTripMs: 100 }, { seed = 1 } = {}) {
  const config = { levels: { planet: { endless: true } } };
  const room = new VirtualRoom(spacewar, { seed, level: "planet", config });
  for (let i = 0; i < 8; i++) {
    const player = room.join(network);
    playSpacewar(room.clock, (input) => player.press(input), Random.seeded(100 * (seed - 1) + i));
  }
  room.run(2000);
  return room;
}

/** The galaxy's config at another size. Its planets keep their sizes and thin out with the area. */
export function galaxyOfSize(size) {
  const { galaxy } = spacewar.config.defaults.levels;
  const scale = size / galaxy.size;
  const planets = galaxy.planets
    .slice(0, Math.round(galaxy.planets.length * scale * scale))
    .map((planet) => ({
      ...planet,
      x: Math.round(planet.x * scale),
      y: Math.round(planet.y * scale),
    }));
  return { levels: { galaxy: { size, planets } } };
}

/**
 * A real Room on `galaxy`, with bots and with viewers who play as above. The viewers' sockets only
 * count what they are sent, so all that `tick` does is the server's work: taking in the inputs that
 * have come, the tick itself, its frames, and serialising any checkpoint as storage would.
 */
export function galaxyWorkload({ ships, viewers, config = {} }) {
  const clock = new VirtualClock();
  const ruleset = rulesetFor(spacewar, ownerConfig(spacewar, config, "config"), {}, "galaxy");
  const totals = { bytes: new Array(viewers).fill(0), frames: 0, checkpointBytes: 0 };
  const platform = {
    build: "bench",
    seed: Random.seeded(1).state,
    now: () => clock.now(),
    // The alarm is rung by hand, for every tick.
    alarm: { set() {}, clear() {} },
    alarmMs: 0,
    after: () => () => {},
    deliveries: new Deliveries({}),
    log: (entry) => assert.ifError(entry.error),
    save: (checkpoint) => {
      totals.checkpointBytes = serialize(checkpoint).length;
    },
  };
  const options = { game: spacewar.id, level: "galaxy", public: false, bots: ships - 1 };
  const room = new Room(platform, ruleset, options);
  const { sim } = room.match;
  const arrived = [];
  // Several, because setting one of 8,000 timers on one clock would take longer than the room does.
  const hands = Array.from({ length: Math.ceil(viewers / 200) }, () => new VirtualClock());
  for (let i = 0; i < viewers; i++) {
    let epoch = null;
    const socket = {
      send(data) {
        totals.bytes[i] += data.length;
        if (typeof data !== "string") totals.frames++;
        else if (data.includes('"welcome"')) epoch = JSON.parse(data).epoch;
      },
      close(_, reason) {
        throw new Error(`The room dismissed a viewer: ${reason}`);
      },
      remember() {},
    };
    const token = `viewer-${i}`.padEnd(16, "-");
    room.connect(socket, {});
    const hello = { type: "hello", build: "bench", key: token, tab: token, name: `Pilot ${i}` };
    room.receive(socket, JSON.stringify(hello));
    const press = (input) => {
      if (epoch === null) return;
      const { tick } = sim;
      const cells = ruleset.input.pack(input);
      const message = { tick: tick + 2, seenTick: tick, drawnTick: tick, cells };
      arrived.push([socket, encodeInput(ruleset.input, epoch, message)]);
    };
    playSpacewar(hands[i % hands.length], press, Random.seeded(i));
  }
  room.alarm();
  // So that rounding never leaves a tick not quite due.
  clock.run(1);
  return {
    room,
    totals,
    /** Lets a tick's worth of time pass, in which the viewers press their keys. */
    wait() {
      for (const each of [clock, ...hands]) each.run(ruleset.tickMs);
    },
    tick() {
      for (const [socket, bytes] of arrived.splice(0)) room.receive(socket, bytes);
      room.alarm();
    },
  };
}
