// For a longer run, set VITE_FUZZ_SCALE and VITE_FUZZ_SEED.

import fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR_MS } from "../../src/buddies/limits.ts";
import { parseTabMessage } from "../../src/buddies/parse.ts";
import { WireError } from "../../src/wire/bits.ts";
import { idOf, keyOf, Town } from "./town.ts";

const seed = Number(import.meta.env.VITE_FUZZ_SEED ?? 1);
const scale = Number(import.meta.env.VITE_FUZZ_SCALE ?? 1);

const FITTING = [
  "none none",
  "buddy buddy",
  "incoming outgoing",
  "blocked none",
  "blocked blocked",
];
// A request to someone who has blocked you looks unanswered, and still does once they unblock.
const AFTER_A_BLOCK = ["blocked outgoing", "none outgoing"];

test("a pair converges however its calls are delayed, lost, repeated or left unanswered", async () => {
  const step = fc.oneof(
    fc.record({
      by: fc.nat(1),
      type: fc.constantFrom("add", "add", "add", "add", "remove", "block", "unblock", "say"),
    }),
    fc.record({
      call: fc.nat(3),
      fate: fc.constantFrom("advance", "advance", "advance", "repeat", "fail"),
    }),
  );
  const endings = new Set();
  let failures = 0;
  const converges = async (steps) => {
    const town = new Town();
    const pair = [await town.arrive("Ann"), await town.arrive("Bob")];
    for (const tab of pair) await tab.ask("share");
    const flying = [];
    town.carry = (deliver) =>
      new Promise((resolve, reject) => flying.push({ deliver, resolve, reject }));
    const advance = (call, fate) => {
      if (fate !== "fail" && (fate === "repeat" || !call.reply)) {
        call.reply = call.deliver();
        return;
      }
      flying.splice(flying.indexOf(call), 1);
      if (fate === "fail") call.reject("lost");
      else call.resolve(call.reply);
    };
    for (const { by, type, call, fate } of steps) {
      if (type) void pair[by].ask(type, pair[1 - by], { text: "hi" });
      else if (flying.length > 0) advance(flying[call % flying.length], fate);
      await town.settle();
    }
    town.carry = async (deliver) => deliver();
    for (const call of [...flying]) advance(call, "fail");
    await town.settle();
    town.hibernate();
    await town.run(HOUR_MS);

    const [a, b] = pair;
    const ending = [town.standing(a, b), town.standing(b, a)].sort().join(" ");
    const blocked = steps.some(({ type }) => type === "block");
    expect(blocked ? [...FITTING, ...AFTER_A_BLOCK] : FITTING).toContain(ending);
    for (const [by, { id }] of pair.entries()) {
      expect(town.player(id).book.owed).toEqual([]);
      const consented = steps.some((s) => s.by === by && s.type === "add");
      if (ending === "buddy buddy") expect(consented).toBe(true);
    }
    endings.add(ending);
    failures += town.failures.length;
  };
  const steps = fc.array(step, { maxLength: 30, size: "max" });
  await fc.assert(fc.asyncProperty(steps, converges), { seed, numRuns: 500 * scale });
  expect([...endings]).toEqual(expect.arrayContaining(FITTING));
  expect(failures).toBeGreaterThan(100);
}, 600_000);

test("any message is granted, refused or ends its socket, and no error repeats it", async () => {
  const SECRET = "hush";
  const samples = [
    { type: "hello", protocol: 1, key: keyOf(SECRET), name: "Ann", room: "CDFGHJ" },
    { type: "here", ref: 1, name: "Ann", room: "cdfghj" },
    { type: "say", ref: 1, player: idOf("Bob"), text: SECRET },
    ...["add", "block", "remove", "invite", "look", "share"].map((type) => ({
      type,
      ref: 1,
      player: idOf("Bob"),
    })),
  ];
  const sample = fc.constantFrom(...samples);
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom(SECRET, "__proto__", undefined, 1e308));
  const field = fc.constantFrom("type", "ref", "player", "text", "key", "room", "name", "protocol");
  const data = fc.oneof(
    fc.tuple(sample, field, value).map(([s, name, v]) => JSON.stringify({ ...s, [name]: v })),
    fc.tuple(sample, fc.nat(120)).map(([s, length]) => JSON.stringify(s).slice(0, length)),
    fc.string({ unit: "binary" }),
    fc.json(),
    fc.uint8Array().map(({ buffer }) => buffer),
    fc.constantFrom(`"${SECRET}"`, "[".repeat(4000), "x".repeat(100_000), `"${"好".repeat(2000)}"`),
  );
  const seen = { parsed: 0, rejected: 0 };
  const survives = async (message) => {
    try {
      parseTabMessage(message);
      seen.parsed++;
    } catch (error) {
      expect(error).toBeInstanceOf(WireError);
      expect(error.message).not.toContain(SECRET);
      seen.rejected++;
    }
    const town = new Town();
    const [ann] = await town.buddies("Ann", "Bob");
    const stranger = town.dial(ann.id);
    await stranger.write(message);
    expect(stranger.closed).toBeDefined();
    await ann.write(message);
    expect(ann.closed ?? ann.heard.filter(({ type }) => type === "done")[1]).toBeDefined();
  };
  await fc.assert(fc.asyncProperty(data, survives), { seed, numRuns: 1000 * scale });
  expect(Math.min(seen.parsed, seen.rejected)).toBeGreaterThan(50);
}, 600_000);
