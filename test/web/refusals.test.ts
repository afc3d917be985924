import { afterEach, expect, test, vi } from "vitest";
import { lobby } from "../../src/client/index.ts";

afterEach(() => vi.unstubAllGlobals());

test.each([
  [429, "<title>This website has been temporarily rate limited</title>", "over-quota", "00:00 UTC"],
  [429, "error code: 1027", "over-quota", "00:00 UTC"],
  [503, '{"error_code": 1027}', "over-quota", "00:00 UTC"],
  [503, "<span>Error</span>\n<span>1103</span>", "over-quota", "spending limit"],
  // A firewall rule of the owner's, which has nothing to do with midnight.
  [429, "error code: 1015", "failed", "The server answered 429."],
  [429, '{"error": {"code": "too-many", "message": "Wait."}}', "too-many", "Wait."],
  [502, "", "failed", "The server answered 502."],
])("the page reads a %i of %j as %s", async (status, body, code, message) => {
  vi.stubGlobal("fetch", async () => new Response(body, { status }));
  await expect(lobby("https://play.example").games()).rejects.toMatchObject({
    code,
    message: expect.stringContaining(message),
  });
});

const dropped = () => new Response("Restarted", { status: 503, headers: { "Retry-After": "0" } });

test("a request that the dev server dropped is sent again, as it was", async () => {
  const fetch = vi.fn(async () => Response.json({ code: "K7MQ3X" }));
  vi.stubGlobal("fetch", fetch.mockResolvedValueOnce(dropped()));
  const made = await lobby("https://play.example").create({ game: "arena" });
  expect(made.code).toBe("K7MQ3X");
  expect(fetch.mock.calls.map(([, { body }]) => body)).toEqual(Array(2).fill('{"game":"arena"}'));
});

test.each([
  ["is dropped again", 2, dropped],
  ["is told to wait", 1, () => new Response("", { status: 503, headers: { "Retry-After": "9" } })],
  ["meets any other 503", 1, () => new Response("", { status: 503 })],
])("a request that %s fails, having been sent %i times", async (_, times, answer) => {
  const fetch = vi.fn(async () => answer());
  vi.stubGlobal("fetch", fetch);
  await expect(lobby("https://play.example").create({ game: "arena" })).rejects.toThrow("503");
  expect(fetch).toHaveBeenCalledTimes(times);
});
