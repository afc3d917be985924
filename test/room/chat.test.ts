import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cleanName } from "../../src/base/names.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { drift } from "../support/lobby-games.ts";

const said = ({ client }) => client.chat.map(({ name, text }) => `${name}: ${text}`);
const FAMILY = ["👩", "👩", "👧", "👦"].join("\u200d");
const SCOTLAND = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

describe("chat", () => {
  test("reaches players and watchers, and latecomers after a restart, once each", () => {
    const room = new VirtualRoom(drift);
    const [ann, eye] = [room.join({ name: "Ann" }), room.join({ name: "Eye", watch: true })];
    ann.client.say("<b>hi</b>");
    eye.client.say("שלום 你好");
    room.run(500);
    room.server.restart();
    const late = room.join();
    room.run(1000);
    for (const player of [ann, eye, late])
      expect(said(player)).toEqual(["Ann: <b>hi</b>", "Eye: שלום 你好"]);
    expect(late.client.chat[0].player).toBe(ann.client.role.player);
  });

  test("keeps the last 50 lines", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ name: "Ann", fps: 0 });
    for (let line = 1; line <= 60; line++) {
      ann.client.say(`${line}`);
      room.run(1000);
    }
    const expected = Array.from({ length: 50 }, (_, i) => `Ann: ${i + 11}`);
    expect([said(ann), said(room.join())]).toEqual([expected, expected]);
  });

  test("tidies and shortens a line, and refuses one that shows nothing", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ name: "Ann" });
    for (const text of ["a\r\n\u001b[2J\u202eb", `${"x".repeat(199)}${FAMILY}y`, "\u200b \u3164"])
      ann.client.say(text);
    room.run(100);
    expect(said(ann)).toEqual(["Ann: a [2Jb", `Ann: ${"x".repeat(199)}${FAMILY}`]);
    expect(ann.refusals).toEqual([expect.stringMatching(/visible/)]);
  });

  test("slows a flood, which does not silence anyone else", () => {
    const room = new VirtualRoom(drift);
    const [ann, bob] = [room.join({ name: "Ann" }), room.join({ name: "Bob" })];
    for (let i = 0; i < 40; i++) ann.client.say("spam");
    bob.client.say("hush");
    room.run(100);
    expect(said(bob)).toEqual([...Array(5).fill("Ann: spam"), "Bob: hush"]);
    expect(ann.refusals).toEqual(Array(35).fill(expect.stringMatching(/too fast/)));
  });

  test("works in a sleeping room, and does not start its tick", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ name: "Ann", fps: 0 });
    room.until(() => ann.client.status.state === "asleep", 400_000);
    ann.client.say("anyone?");
    room.run(100);
    expect([said(ann), ann.client.status.state]).toEqual([["Ann: anyone?"], "asleep"]);
    expect(room.server.hasAlarm).toBe(false);
  });
});

describe("a name", () => {
  test.each([
    "Zoë",
    "山田太郎",
    "مريم",
    "می\u200cخواهم",
    "Nguyễn",
    "क्षत्रिय",
    FAMILY,
    SCOTLAND,
    "<i>&amp;",
  ])("may be %s", (name) => expect(cleanName(name)).toBe(name));

  test.each([
    ["terminal codes", "\u001b[31mAnn\u009b0m\u0007", "[31mAnn0m"],
    ["unseen padding", "A\u200bn\u2060n\u3164", "Ann"],
    ["a null", "Ann \0 Lee", "Ann Lee"],
    ["an override and half a character", "\u202eAnn\ud83d", "Ann"],
    ["a tower of marks", `x${"\u0489".repeat(300)}`, `x${"\u0489".repeat(5)}`],
    ["nothing to see", "\u2800\u200d\ufe0f\u3000", ""],
    ["too many flags", "🇫🇷".repeat(25), "🇫🇷".repeat(20)],
    ["too many long emoji", FAMILY.repeat(20), FAMILY.repeat(8)],
  ])("with %s is tidied", (_, typed, name) => expect(cleanName(typed)).toBe(name));

  test("is, whatever was typed, short, free of controls, and unchanged by more tidying", () => {
    const typed = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string({ unit: "grapheme", maxLength: 60 }),
    );
    const property = fc.property(typed, (text) => {
      const name = cleanName(text);
      expect(name).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u);
      expect([...new Intl.Segmenter().segment(name)].length).toBeLessThanOrEqual(20);
      expect(cleanName(name)).toBe(name);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
