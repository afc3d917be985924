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
