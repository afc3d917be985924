import { describe, expect, test } from "vitest";
import { encodeInput } from "../../src/wire/input.ts";
import { crowdedRoom } from "../support/isolate.ts";

const OVERLOAD = { steps: 0.4, frames: 0.8 };

describe("under Cloudflare's clock", () => {
  test("a room at 120% load sheds frames and keeps its speed", () => {
    const { speed, longestGapMs } = crowdedRoom().endure(OVERLOAD, 6);
    expect(speed).toBeCloseTo(1, 1.5);
    expect(longestGapMs).toBeLessThan(170);
  });

  test("a room whose steps alone are too much slows down, keeps sending, and does not race after", () => {
    const { endure } = crowdedRoom();
    const { speed, longestGapMs } = endure({ steps: 1.1, frames: 0.1 }, 6);
    expect(speed).toBeGreaterThan(0.85);
    expect(longestGapMs).toBeLessThan(400);
    expect(endure({ steps: 0, frames: 0 }, 2).speed).toBeLessThan(1.2);
  });

  test.each([1000, -50])("a client whose stamps are %i ticks out changes nobody's pace", (lie) => {
    const { room, endure } = crowdedRoom();
    const { input } = room.ruleset;
    const { socket, epoch } = [...room.server.room.peers.all].at(-1);
    room.clock.every(20, () => {
      const tick = room.world.tick + lie;
      const message = { tick, seenTick: room.world.tick, drawnTick: tick, cells: input.blank() };
      room.server.room.receive(socket, encodeInput(input, epoch, message));
    });
    const idle = endure({ steps: 0, frames: 0 }, 2);
    expect(idle.speed).toBeCloseTo(1, 1.4);
    expect(idle.longestGapMs).toBeLessThan(105);
    expect(endure(OVERLOAD, 4).speed).toBeCloseTo(1, 1.3);
    expect(room.server.room.peers.get(socket)).toBeDefined();
  });
});
