import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import app from "../../src/index.ts";
import { call } from "./guests.ts";

const OTHER = "https://other.test";
const PREFLIGHT = {
  "Access-Control-Request-Method": "POST",
  "Access-Control-Request-Headers": "authorization",
};

const sharing = ({ headers }) =>
  ["Origin", "Credentials"].map((name) => headers.get(`Access-Control-Allow-${name}`));

test.for([
  [OTHER, OTHER, [OTHER, "true"]],
  [OTHER, `*, ${OTHER}`, [OTHER, "true"]],
  [OTHER, "*", ["*", null]],
  ["null", "*", ["*", null]],
  ["*", "*", ["*", null]],
  [OTHER, "", [null, null]],
  [OTHER, "https://a.test", [null, null]],
  [OTHER, "not an origin", [null, null]],
  ["https://play.test", "*", [null, null]],
])(
  "a page at %s, with ALLOWED_ORIGINS %j, is answered with %j",
  async ([Origin, list, expected]) => {
    const from = { vars: { ALLOWED_ORIGINS: list }, headers: { Origin } };
    const answers = [
      await call("/api/health", undefined, from),
      await call("/api/rooms", { game: "arena" }, from),
      // A page must be able to read why it was refused.
      await call("/api/rooms", { game: "chess" }, from),
      await call("/api/rooms", { game: "x".repeat(100_000) }, from),
      await call("/api/nothing", undefined, from),
      await app.request(
        "https://play.test/api/name",
        { method: "OPTIONS", headers: { Origin, ...PREFLIGHT } },
        { ...env, ...from.vars },
      ),
    ];
    expect(answers.map(sharing)).toEqual(answers.map(() => expected));
    if (!expected[0]) return;
    expect(answers.map(({ status }) => status)).toEqual([200, 201, 400, 413, 404, 204]);
    expect(answers.at(-1).headers.get("Access-Control-Allow-Headers")).toBe("authorization");
  },
);

test("the key is shared with no other origin, even one that is listed by name", async () => {
  const from = { vars: { ALLOWED_ORIGINS: OTHER }, headers: { Origin: OTHER } };
  const answer = await call("/api/key", {}, from);
  expect([answer.status, ...sharing(answer)]).toEqual([403, null, null]);
});
