import { expect, test } from "vitest";
import { running } from "../matches/index.ts";
import { perSecond } from "../wire.ts";
import { compare } from "./compare.ts";

// It reaches deep into a room, so a change there can break it.
test("one match goes through all three codecs, and ours sends the least", () => {
  const { sockets } = compare(running("arena"), { warmUp: 1, seconds: 3, json: true });
  const [ours, colyseus, json] = ["Edgecade", "Colyseus", "JSON"].map(
    (codec) => perSecond(sockets[codec], 3)["payload down"],
  );
  expect(ours).toBeGreaterThan(0);
  expect(colyseus).toBeGreaterThan(ours);
  expect(json).toBeGreaterThan(colyseus);
});
