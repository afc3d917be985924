import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { ownerConfig, reopenedRuleset, rulesetFor } from "../../src/room/options.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const owner = (overrides) => ownerConfig(arena, overrides, "GAME_CONFIG.arena");

test("the creator's settings lie over the owner's, which lie over the defaults, and reach the client", () => {
  const room = new VirtualRoom(arena, {
    config: { seats: 6, weapons: { gun: { cooldownMs: 90 } } },
    settings: { seats: 4 },
  });
  const { config } = room.join().draw();
  expect(config).toMatchObject({
    seats: 4,
    glideMs: 100,
    weapons: { gun: { cooldownMs: 90, shots: 1 } },
  });
  expect(arena.config.defaults.weapons.gun.cooldownMs).toBe(200);
});

test.each([
  [{ seats: 99 }, "GAME_CONFIG.arena.seats must be a whole number from 2 to 16 (players), not 99."],
  [
    { seats: "8" },
    'GAME_CONFIG.arena.seats must be a whole number from 2 to 16 (players), not "8".',
  ],
  [
    { pickups: { on: true } },
    "GAME_CONFIG.arena.pickups.on is not a known key; the keys here are enabled, sizePx, respawnMs.",
  ],
  [{ pickups: [] }, "GAME_CONFIG.arena.pickups must be an object with enabled, sizePx, respawnMs"],
  [
    { weapons: { laser: { name: "Laser" } } },
    "GAME_CONFIG.arena.weapons.laser.instant is missing.",
  ],
  [
    { characters: { scout: { weapon: "bow" } } },
    "GAME_CONFIG.arena.characters.scout.weapon must be one of gun, spread, rail.",
  ],
  [JSON.parse('{"__proto__": {"seats": 3}}'), "GAME_CONFIG.arena.__proto__ is not a known key"],
])("an owner's %j is refused with its path and what is allowed", (overrides, message) => {
  expect(() => owner(overrides)).toThrow(message);
});

test.each([
  [
    { glideMs: 5 },
    "settings.glideMs is not an adjustable setting; those are seats, pickups.enabled.",
  ],
  [{ pickups: { sizePx: 9 } }, "settings.pickups.sizePx is not an adjustable setting"],
  [{ pickups: { enabled: 1 } }, "settings.pickups.enabled must be true or false, not 1."],
  ["fast", "settings must be an object"],
])("a creator's %j is refused", (settings, message) => {
  expect(() => rulesetFor(arena, owner({}), settings)).toThrow(message);
});

test("a stored room keeps the settings that are still allowed, and opens without the rest", () => {
  const options = {
    level: "gone",
    settings: { seats: 99, pickups: { enabled: false }, retired: 1 },
  };
  const { config, levelId } = reopenedRuleset(arena, owner({ glideMs: 0 }), options);
  expect(config).toMatchObject({ seats: 16, pickups: { enabled: false }, glideMs: 0 });
  expect(levelId).toBe("classic");
});
