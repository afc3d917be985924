import { expect, test, vi } from "vitest";
import { lobby } from "../../src/client/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { duel } from "../support/lobby-games.ts";

test.for([
  ["play.example", "https://play.example"],
  ["localhost:8787/", "http://localhost:8787"],
  ["https://example.com/play/", "https://example.com/play"],
  ["https://example.com/play/r/cdfghj?debug#top", "https://example.com/play"],
  ["https://example.com/r/games/r/CDFGHJ", "https://example.com/r/games"],
])("the server of %s is at %s", ([given, address]) => {
  expect(lobby(given).address).toBe(address);
});

test.for(["", "/", "ftp://play.example", "https://"])("%j is no address for a script", (given) => {
  expect(() => lobby(given)).toThrow(`"${given}" is not an http or https address.`);
});

test.for([undefined, { roundTripMs: 50 }])("joining what is no code ends the client: %j", (lag) => {
  const { status } = lobby("play.example").join("oops", { games: [duel], lag });
  expect(status).toMatchObject({ state: "ended", why: "unknown-room" });
});

test("a listener hears of each phase but not each frame, whatever another throws, until it is stopped", () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  const room = new VirtualRoom(duel);
  const { client } = room.join();
  const phases = [];
  client.subscribe(() => {
    throw new Error("A slip in the page");
  });
  const stop = client.subscribe(({ phase }) => phases.push(phase));
  room.join();
  room.play();
  expect([...new Set(phases)]).toEqual(["waiting", "countdown", "playing"]);
  const heard = phases.length;
  room.run(3000);
  stop();
  client.close();
  expect(phases).toHaveLength(heard);
  expect(logged).toHaveBeenCalledWith(new Error("A slip in the page"));
  logged.mockRestore();
});
