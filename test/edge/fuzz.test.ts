import { env } from "cloudflare:workers";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../../src/edge/http/body.ts";
import app from "../../src/index.ts";

/** Stands in for every object of a class. */
const objects = (answer) => ({ getByName: () => new Proxy({}, { get: () => answer }) });

const FUZZ_SCALE = Number(import.meta.env.VITE_FUZZ_SCALE ?? 1);

describe("fuzzed", { timeout: 60_000 * FUZZ_SCALE }, () => {
  const runs = {
    seed: Number(import.meta.env.VITE_FUZZ_SEED ?? 1),
    numRuns: 500 * FUZZ_SCALE,
  };
  const vars = { ...env, ROOMS: objects(async () => true), DIRECTORY: objects(async () => []) };

  /** Returns the statuses that were seen. */
  async function survives(requests, bindings) {
    const seen = new Set();
    const property = fc.asyncProperty(requests, async ({ path, ...init }) => {
      const response = await app.request(`https://play.test${path}`, init, bindings);
      seen.add(response.status);
      expect(response.status).toBeLessThan(500);
      if (response.ok || init.method === "HEAD") return void (await response.arrayBuffer());
      expect(await response.json()).toEqual({
        error: { code: expect.any(String), message: expect.any(String) },
      });
    });
    await fc.assert(property, runs);
    return [...seen];
  }

  test("bodies are granted or refused, and never a server's error", async () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom("__proto__", "constructor", 1e308, -1),
    );
    const mostly = (...good) => fc.oneof({ arbitrary: fc.constantFrom(...good), weight: 4 }, odd);
    const keys = fc.constantFrom("seats", "pickups", "enabled", "match", "__proto__", "toString");
    const settings = fc.dictionary(keys, fc.oneof(odd, fc.dictionary(keys, odd)), { maxKeys: 2 });
    const game = mostly("arena", "soccer", "platformer", "spacewar");
    const shapes = {
      "/api/rooms": {
        game,
        level: mostly("classic"),
        public: mostly(true),
        bots: mostly(0, 3),
        skill: mostly("hard"),
        settings,
      },
      "/api/quick": { game, level: mostly("classic"), avoid: fc.array(mostly("CCCCCC")) },
      "/api/name": { key: mostly("k"), name: fc.oneof(fc.string({ unit: "binary" }), odd) },
    };
    const requests = Object.entries(shapes).map(([path, shape]) => {
      const json = fc
        .record(shape, { requiredKeys: Object.keys(shape).slice(0, 1) })
        .map(JSON.stringify);
      const body = fc.oneof(
        { arbitrary: json, weight: 6 },
        fc.tuple(json, fc.nat(60)).map(([text, length]) => text.slice(0, length)),
        fc.uint8Array({ maxLength: 2 * MAX_BODY_BYTES, size: "max" }),
        fc.nat(2100).map((n) => `{"game":"arena","settings":${"[".repeat(n)}${"]".repeat(n)}}`),
      );
      return fc.record({ path: fc.constant(path), method: fc.constant("POST"), body });
    });
    expect(await survives(fc.oneof(...requests), vars)).toEqual(
      expect.arrayContaining([200, 201, 400, 413]),
    );
  });

  test("paths, methods and headers are answered or refused, and never a server's error", async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        "ws",
        "CCCCCC",
        "a".repeat(24),
        "",
        "..",
        "%",
        "%00",
        "%E0%A4",
        "%2F",
        "?game=%",
        "?game=__proto__",
      ),
      fc.string({ unit: "binary" }),
      fc.nat(4000).map((n) => "x".repeat(n)),
    );
    const start = fc.constantFrom("", "/r", "/b", "/assets", "/api", "/api/rooms", "/api/players");
    const path = fc
      .tuple(start, fc.array(piece, { maxLength: 2 }))
      .map(([head, rest]) => `${head}/${rest.join("/")}`);
    const header = fc.oneof(fc.string(), fc.ipV6());
    const requests = fc.record({
      path,
      method: fc.constantFrom("GET", "GET", "GET", "HEAD", "POST", "PUT", "OPTIONS"),
      headers: fc.record(
        { Origin: header, "CF-Connecting-IP": header, Upgrade: header },
        { requiredKeys: [] },
      ),
    });
    expect(await survives(requests, env)).toEqual(expect.arrayContaining([200, 403, 404]));
  });
});
