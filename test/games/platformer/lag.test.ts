import { expect, test } from "vitest";
import { platformer } from "../../../src/games/platformer/index.ts";
import { LEVELS } from "../../../src/games/platformer/levels.ts";
import { tileAt } from "../../../src/games/platformer/map.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { playPlatformer } from "../../bench/matches/platformer.ts";
import { FLAT, withMap } from "./track.ts";

const NETWORK = { roundTripMs: 200, jitterMs: 30 };
const ALONE = { match: { minPlayers: 1 } };

test.each(Object.keys(LEVELS))(
  "a lone player runs all of %s at 200 ms with no correction",
  (level) => {
    const room = new VirtualRoom(platformer, { level, config: ALONE });
    const player = room.join(NETWORK);
    playPlatformer(player, Random.seeded(1));
    room.play();
    const met = new Set();
    const me = room.avatarOf(player);
    room.until(() => {
      const below = [-10, 9].map((dx) =>
        tileAt(room.world.level, (me.x + dx) >> 5, (me.y + 14) >> 5),
      );
      if (me.airTicks === 0 && me.respawnTicks === 0) {
        if (below.every(({ type }) => type === "air")) met.add("platform");
        for (const { type, left, right } of below) {
          if (type === "slope") met.add(Math.abs(left - right) === 32 ? "steep" : "shallow");
        }
      }
      return room.world.phase === "results";
    }, 120_000);
    for (const { name } of player.events) met.add(name);
    const features = ["jumped", "sprung", "steep", "shallow", "platform", "checkpoint", "finished"];
    expect([...met]).toEqual(expect.arrayContaining(features));
    expect(player.corrections).toEqual([]);
    expect(player.client.mismatches).toBe(0);
  },
);

test("a hazard and its respawn are foreseen, and each is shown once", () => {
  const config = withMap([" S  C   ^^  F", "#############"], ALONE);
  const room = new VirtualRoom(platformer, { level: "test", config });
  const player = room.join(NETWORK);
  room.play();
  player.press({ run: 1 });
  room.until(() => player.scene.you.respawnTicks > 0);
  expect(room.avatarOf(player).respawnTicks).toBe(0);
  player.press({});
  room.run(2000);
  expect(player.events.map(({ name }) => name)).toEqual(["checkpoint", "hurt", "respawned"]);
  expect(player.corrections).toEqual([]);
});

/** Ann jumps on the spot where Bob stands. `meanwhile` is called as she falls past `height`. */
function stompScene(height, meanwhile, seed = 1) {
  const room = new VirtualRoom(platformer, { seed, level: "test", config: withMap(FLAT) });
  const [ann, bob] = [room.join(NETWORK), room.join(NETWORK)];
  room.play();
  room.run(2000);
  const ground = ann.scene.you.y;
  /** The furthest that any runner moved from one frame to the next, on either screen. */
  let longest = 0;
  for (const player of [ann, bob]) {
    const last = new Map();
    player.onScene = (scene) => {
      for (const { id, x, y } of scene.all("runner")) {
        const was = last.get(id) ?? { x, y };
        longest = Math.max(longest, Math.hypot(x - was.x, y - was.y));
        last.set(id, { x, y });
      }
    };
  }
  ann.press({ jump: true });
  room.until(() => ann.scene.you.vy > 0 && ground - ann.scene.you.y < height);
  meanwhile(bob);
  room.run(600);
  const stunned = room.avatarOf(bob).dazeTicks > 0;
  room.run(400);
  return { ann, bob, stunned, longest };
}

/** Twice a fall at full speed. */
const GLIDE_PX = 26;

test("a stomp on a runner who holds their course is foreseen by both", () => {
  const { ann, bob, stunned, longest } = stompScene(100, () => {});
  expect(stunned).toBe(true);
  expect([ann.corrections, bob.corrections]).toEqual([[], []]);
  expect(longest).toBeLessThan(GLIDE_PX);
});

test.each([
  ["dodged", 94, { run: -1 }, false],
  ["met by a jump", 106, { jump: true }, true],
])("a stomp that is %s too late to be known is corrected by a glide", (_, height, input, lands) => {
  // Whether it is too late depends on the line's jitter, so it is tried on several.
  const scenes = [1, 2, 3, 4].map((seed) => stompScene(height, (bob) => bob.press(input), seed));
  expect(scenes.map(({ stunned }) => stunned)).toEqual(Array(4).fill(lands));
  expect(Math.max(...scenes.flatMap(({ ann }) => ann.corrections))).toBeGreaterThan(GLIDE_PX);
  expect(Math.max(...scenes.map(({ longest }) => longest))).toBeLessThan(GLIDE_PX);
});
