// What a 128 by 128 grid costs: Arena's reference match as it is, against the same with such a grid
// of noise among its globals. The two take turns, so that a busy machine slows both alike.

import { serialize } from "node:v8";
import { arena } from "../../../src/games/arena/index.ts";
import { grid, int } from "../../../src/sim/index.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { BitReader } from "../../../src/wire/bits.ts";
import { readHeader } from "../../../src/wire/frame.ts";
import { median } from "../live/figures.ts";

const SIZE = 128;
const ROUNDS = 300;
/** A whole number of checkpoints. */
const ROUND_MS = 2000;

const mapped = {
  ...arena,
  fields(setup) {
    const fields = arena.fields(setup);
    return { ...fields, globals: { ...fields.globals, map: grid(int(0, 255), SIZE, SIZE) } };
  },
};

function open(game, bots) {
  const room = new VirtualRoom(game, { bots });
  room.ruleset.onMistake = room.ruleset.valueChecks = undefined;
  const random = Random.seeded(1);
  room.world.globals.map?.fill(() => random.int(0, 255));
  return room;
}

/** Times the room's timers and alarms, with each checkpoint cloned as storage would, and one client's frames and scenes. */
function timed(game) {
  const room = open(game, 7);
  const player = room.join({ roundTripMs: 200 });
  const spent = { server: 0, client: 0 };
  const time = (part, run) => {
    const start = performance.now();
    const result = run();
    spent[part] += performance.now() - start;
    return result;
  };
  const { platform } = room.server.room;
  const { after } = platform;
  platform.after = (ms, run) => after(ms, () => time("server", run));
  platform.save = (checkpoint) => void serialize(checkpoint);
  const wrap = (owner, method, part) => {
    const real = owner[method].bind(owner);
    owner[method] = (...given) => time(part, () => real(...given));
  };
  wrap(room.server.room, "alarm", "server");
  wrap(player.client.play, "receive", "client");
  wrap(player.client.play, "scene", "client");
  let x = 1;
  return () => {
    spent.server = spent.client = 0;
    x = -x;
    player.press({ x });
    room.run(ROUND_MS);
    return { ...spent };
  };
}

function bytesForOneCell() {
  const room = open(mapped, 0);
  const player = room.join({ fps: 0 });
  const { map } = room.world.globals;
  const random = Random.seeded(2);
  let last = null;
  player.onMessage = (data) => {
    if (typeof data !== "string") last = data;
  };
  return Array.from({ length: 500 }, () => {
    room.run(random.int(0, 400));
    const [x, y] = [random.int(0, SIZE - 1), random.int(0, SIZE - 1)];
    map.set(x, y, (map.get(x, y) + random.int(1, 255)) % 256);
    room.until(() => player.client.play.confirmed.world.globals.map.get(x, y) === map.get(x, y));
    return last.length - (readHeader(new BitReader(last)).checksum === undefined ? 0 : 4);
  });
}

export default function () {
  const [plain, gridded] = [timed(arena), timed(mapped)];
  const pairs = Array.from({ length: ROUNDS }, (_, round) =>
    round % 2 ? [plain(), gridded()] : [gridded(), plain()].reverse(),
  ).slice(ROUNDS / 5);
  const added = (part) => 100 * (median(pairs.map(([a, b]) => b[part] / a[part])) - 1);
  const bytes = bytesForOneCell();
  return [
    { name: "a frame with one changed cell, median", value: median(bytes), unit: "B" },
    {
      name: "a frame with one changed cell, most",
      value: Math.max(...bytes),
      unit: "B",
      atMost: 8,
    },
    {
      name: "an unchanged grid adds to the server's tick",
      value: added("server"),
      unit: "%",
      atMost: 5,
    },
    {
      name: "an unchanged grid adds to a client's frame",
      value: added("client"),
      unit: "%",
      atMost: 5,
    },
  ];
}
