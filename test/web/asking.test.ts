import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { soccer } from "../../src/games/soccer/index.ts";
import { rulesetFor } from "../../src/room/options.ts";
import { adjustables } from "../../src/sim/define/config.ts";
import { keepAsking, Refusal } from "../../web/asking/ask.ts";
import { draftsTo, editDraft, sendDraft } from "../../web/asking/drafts.ts";
import { inPlainWords } from "../../web/ui/plain-words.ts";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("document", { hidden: false });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe("what the page needs", () => {
  function need(request) {
    const [answers, stop] = [[], new AbortController()];
    keepAsking(request, (answer) => answers.push(answer.state), stop.signal);
    return { answers, stop };
  }

  test("comes within seconds of the end of an outage, and is then left alone", async () => {
    const request = vi.fn().mockRejectedValue(new Refusal("Down.", "unreachable"));
    const { answers } = need(request);
    await vi.advanceTimersByTimeAsync(3_600_000);
    request.mockClear().mockResolvedValue("games");
    await vi.advanceTimersByTimeAsync(5000);
    expect(answers.at(-1)).toBe("done");
    await vi.advanceTimersByTimeAsync(60_000);
    expect(request).toHaveBeenCalledOnce();
  });

  test("is asked for ever more rarely while refused, and not while hidden or unwanted", async () => {
    const request = vi.fn().mockRejectedValue(new Refusal("Resting.", "over-quota"));
    const { stop } = need(request);
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect(request).toHaveBeenCalledTimes(12);
    document.hidden = true;
    await vi.advanceTimersByTimeAsync(3_600_000);
    document.hidden = false;
    stop.abort();
    await vi.advanceTimersByTimeAsync(3_600_000);
    expect(request).toHaveBeenCalledTimes(12);
  });

  test("is taken when it comes after the time limit, so a slow line still gets there", async () => {
    const { answers } = need(() => new Promise((resolve) => setTimeout(resolve, 15_000)));
    await vi.advanceTimersByTimeAsync(60_000);
    expect(answers).toEqual(["refused", "done"]);
  });
});

describe("a draft", () => {
  const texts = (to) => draftsTo(to).map(({ text }) => text);
  const submit = (to, send) => sendDraft(to, draftsTo(to)[0], send, () => {});

  test("that is refused waits behind what has been typed since", async () => {
    editDraft("Ann", "first");
    submit("Ann", () => Promise.reject(new Refusal("Too fast.")));
    editDraft("Ann", "second");
    await vi.runAllTimersAsync();
    expect(texts("Ann")).toEqual(["second", "first"]);
    submit("Ann", async () => {});
    expect(draftsTo("Ann")).toMatchObject([{ text: "first", problem: "Too fast." }]);
  });

  test("comes back at the time limit, is not sent twice, and goes once it is answered", async () => {
    const send = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 25_000)));
    editDraft("Bob", "hello");
    for (let tries = 0; tries < 2; tries++) {
      submit("Bob", send);
      expect(texts("Bob")).toEqual([]);
      await vi.advanceTimersByTimeAsync(10_000);
      expect(texts("Bob")).toEqual(["hello"]);
    }
    await vi.runAllTimersAsync();
    expect([texts("Bob"), send.mock.calls.length]).toEqual([[], 1]);
  });
});

describe("a refused setting", () => {
  const { schema, defaults } = soccer.config;
  const game = { settings: adjustables(schema, defaults) };

  test("is named by its label, whichever it is", () => {
    expect.assertions(game.settings.length);
    for (const { path, label, min } of game.settings) {
      const settings = path.split(".").reduceRight((value, key) => ({ [key]: value }), min - 1);
      try {
        rulesetFor(soccer, defaults, settings);
      } catch ({ message }) {
        expect(inPlainWords(message, game)).toMatch(new RegExp(`^“${label}” must be a`));
      }
    }
  });

  test.each([
    [
      "settings.seats must be at least match.minPlayers, which is 3.",
      "“Seats” must be at least the match's minimum players, which is 3.",
    ],
    [
      "settings.player.spentRadiusPx must be less than goalWidth, which is 1.5.",
      "The player's spent radius must be less than “Goal width”, which is 1.5.",
    ],
    [
      "bots must be from 0 to 3 in this room, not 5.",
      "Bots must be from 0 to 3 in this room, not 5.",
    ],
    ["Pages from play.example may not.", "Pages from play.example may not."],
  ])("%s", (said, shown) => expect(inPlainWords(said, game)).toBe(shown));
});
