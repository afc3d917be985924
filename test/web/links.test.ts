import { afterEach, describe, expect, test, vi } from "vitest";
import { codeOf } from "../../src/client/net/http.ts";
import { tidyPath } from "../../src/wire/links.ts";
import { findRoom, possibleCodes } from "../../web/pages/lobby/find-room.ts";
import { findServer } from "../../web/server.ts";

const PLAYER = "0123456789abcdef01234567";
const REPLAY = "0123456789abcdef0123";
const pathOf = (link) => new URL(link, "https://play.example").pathname;

describe("a link that a chat app passed on", () => {
  test.each([...".,;:!)]}>'\"*_~…。）”»%", ").", "/", "/.", "%E2%80", "\u200b", "🎮", "。快来"])(
    "leads to the same place with %j after it",
    (tail) => {
      expect(tidyPath(pathOf(`/r/K7MQ3X${tail}`))).toBe("/r/K7MQ3X");
      expect(tidyPath(pathOf(`/b/${PLAYER}${tail}`))).toBe(`/b/${PLAYER}`);
      expect(tidyPath(pathOf(`/w/${REPLAY}${tail}`))).toBe(`/w/${REPLAY}`);
      expect(tidyPath(pathOf(`/!${tail}`))).toBe("/");
      expect(codeOf(`https://play.example/r/K7MQ3X${tail}`)).toBe("K7MQ3X");
    },
  );

  test("is read in either case, and through a soft hyphen", () => {
    expect(tidyPath("/R/k7m%C2%ADq3x")).toBe("/r/K7MQ3X");
    expect(tidyPath(`/W/${REPLAY.toUpperCase()}`)).toBe(`/w/${REPLAY}`);
    expect(tidyPath(`/B/${PLAYER.toUpperCase()}`)).toBe(`/b/${PLAYER}`);
  });

  test.each(["/r/K7MQ3XX", "/r/K7M.", "/b/0123.", "/x/r/K7MQ3X", "/nowhere"])(
    "is left as %s when it names nothing",
    (path) => expect(tidyPath(path)).toBe(path),
  );
});

describe("the join box", () => {
  afterEach(() => vi.unstubAllGlobals());

  test.each([
    "k7mq3x",
    "  K7M Q3X\n",
    "k7m-q3x",
    "K 7 M Q 3 X",
    "Ｋ７ＭＱ３Ｘ",
    "\u200eK7M\u200bQ3X",
    "the code is K7MQ3X!",
    "HMMMMM try K7MQ3X",
    "hmmmmm, pfffft, grrrrr... k7mq3x",
    "RHYTHM night: K7MQ3X",
    "why try K7M Q3X?",
    "call 346799 or come to k7 mq 3x",
    "房间K7M Q3X快来",
    "https://play.example/r/K7MQ3X",
    "192.168.1.5:8787/r/k7mq3x/?lag=200#top",
    "Join my game (https://cdfghj.example/r/K7MQ3X).",
    "https://mail.example/out?to=https%3A%2F%2Fplay.example%2Fr%2FK7MQ3X",
  ])("puts the real code first in %j", (pasted) => expect(possibleCodes(pasted)[0]).toBe("K7MQ3X"));

  test.each(["", "K7MQ3", "K7MQ3XX", "https://play.example/", "hello there"])(
    "finds none in %j",
    (pasted) => expect(possibleCodes(pasted)).toEqual([]),
  );

  function serve(answer) {
    const asked = [];
    findServer({ address: "https://play.example" });
    vi.stubGlobal("fetch", async (path) => {
      asked.push(path.split("/").at(-1));
      const code = answer(asked.at(-1));
      const error = { code, message: `${code}: ${asked.at(-1)}` };
      return code ? Response.json({ error }, { status: 400 }) : Response.json({});
    });
    return asked;
  }

  test("lets the server tell a code from a word that looks as likely", async () => {
    serve((code) => code !== "WXCDFG" && "unknown-room");
    expect(await findRoom("rhythm wxcdfg")).toEqual({ code: "WXCDFG" });
  });

  test.each([
    ["unknown-room", 3],
    ["too-many", 1],
  ])("reports %s for the likeliest, after %i lookups", async (refusal, lookups) => {
    const asked = serve(() => refusal);
    await expect(findRoom("hmmmmm grrrrr pfffft K7MQ3X")).rejects.toThrow(`${refusal}: K7MQ3X`);
    expect(asked).toHaveLength(lookups);
  });
});
