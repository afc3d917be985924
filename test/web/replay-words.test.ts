import { expect, test } from "vitest";
import { whoCanSee } from "../../web/replay/words.ts";

test("only a room with no list of players says that its code gives away its replays", () => {
  const news = { type: "replays", clips: false };
  expect(whoCanSee(news)).toContain("Whoever has this room's code");
  expect(whoCanSee({ ...news, guarded: true })).toContain("Only those who may enter");
});
