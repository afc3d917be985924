import { beforeEach, describe, expect, test } from "vitest";
import * as limits from "../../src/buddies/limits.ts";
import { idOf, Town } from "./town.ts";

const { DAY_MS, MINUTE_MS } = limits;
const PUBLIC = "CDFGHJ";
const PRIVATE = "KMNPQR";

let town = new Town();
beforeEach(() => {
  town = new Town();
  town.rooms.set(PUBLIC, { game: "Soccer", public: true, players: [idOf("Ann")] });
  town.rooms.set(PRIVATE, { game: "Arena", public: false, players: [idOf("Ann")] });
});

const texts = (contact) => contact.lines.map(({ text }) => text);

describe("requests", () => {
  test("a request that is accepted makes buddies who see each other online", async () => {
    const [ann, bob] = [await town.arrive("Ann"), await town.arrive("Bob")];
    await ann.ask("add", bob, { name: "Not his name" });
    expect(ann.of(bob)).toMatchObject({ standing: "outgoing", name: "Bob" });
    expect(bob.of(ann)).toMatchObject({ standing: "incoming", name: "Ann" });
    expect([ann.presence, bob.presence]).toEqual([{}, {}]);
    await bob.ask("add", ann);
    expect([ann.of(bob).standing, bob.of(ann).standing]).toEqual(["buddy", "buddy"]);
    expect([ann.presence[bob.id], bob.presence[ann.id]]).toEqual([{}, {}]);
  });

  test("asking twice does not stand in for the other's consent", async () => {
    const [ann, bob] = [await town.arrive("Ann"), await town.arrive("Bob")];
    await ann.ask("add", bob);
    await ann.ask("add", bob);
    expect(bob.of(ann).standing).toBe("incoming");
    expect(await ann.ask("say", bob, { text: "hi" })).toMatch(/not your buddy/);
    expect(await ann.ask("add", ann)).toBe("That is you.");
  });

  test("declining, withdrawing and removing clear both lists", async () => {
    const [ann, bob] = [await town.arrive("Ann"), await town.arrive("Bob")];
    for (const steps of [
      () => bob.ask("remove", ann),
      () => ann.ask("remove", bob),
      () => bob.ask("add", ann).then(() => ann.ask("remove", bob)),
    ]) {
      await ann.ask("add", bob);
      expect(bob.contacts).toHaveLength(1);
      await steps();
      expect([ann.contacts, bob.contacts]).toEqual([[], []]);
    }
  });

  test("a blocked player can neither message, invite, ask nor see, and is not told why", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    await ann.ask("here", null, { room: PRIVATE });
    await bob.ask("block", ann);
    const heard = bob.heard.length;
    expect(ann.contacts).toEqual([]);
    expect(await ann.ask("say", bob, { text: "hi" })).toMatch(/not your buddy/);
    expect(await ann.ask("invite", bob)).toMatch(/not your buddy/);
    expect(await ann.ask("add", bob)).toBeUndefined();
    expect(ann.of(bob).standing).toBe("outgoing");
    expect(bob.heard).toHaveLength(heard);

    await bob.ask("remove", ann);
    expect(await bob.ask("add", ann)).toMatch(/Unblock them first/);
    await bob.ask("unblock", ann);
    await ann.ask("add", bob);
    expect(bob.of(ann).standing).toBe("incoming");
  });

  test("a block holds before word of it has reached the other", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    town.carry = async (deliver, { from }) =>
      from === bob.id ? Promise.reject("down") : deliver();
    await bob.ask("block", ann);
    expect(ann.of(bob).standing).toBe("buddy");
    expect(await ann.ask("say", bob, { text: "hi" })).toMatch(/not your buddy/);
    expect([ann.contacts, bob.of(ann).lines]).toEqual([[], []]);
  });
});

describe("what is stored", () => {
  test("playing, and looking at a link, store nothing and call nobody", async () => {
    const ann = await town.arrive("Ann", { room: PUBLIC });
    await ann.ask("here", null, { name: "Annie", room: PRIVATE });
    expect(await ann.ask("look", { id: idOf("Bob") })).toMatch(/not in use/);
    await ann.leave();
    expect([town.writes, town.stored, town.calls]).toEqual([0, 0, 0]);
  });

  test("a request to someone who never used buddies is gone when declined or ignored", async () => {
    const [ann, bob] = [await town.arrive("Ann"), await town.arrive("Bob")];
    await ann.ask("add", bob);
    await bob.ask("remove", ann);
    expect(town.object(bob.id)).toMatchObject({ stored: undefined, alarmAt: Infinity });
    await ann.ask("add", bob);
    await bob.leave();
    await town.run(limits.UNASKED_FOR_MS - 1);
    expect(town.object(bob.id).stored).toMatchObject({ name: "", usedAt: null });
    await town.run(1);
    expect(town.object(bob.id)).toMatchObject({ stored: undefined, alarmAt: Infinity });
    expect(ann.contacts).toEqual([]);
  });

  test("a request waits for someone offline only if they have shared their link", async () => {
    const ann = await town.arrive("Ann");
    expect(await ann.ask("add", { id: idOf("Bob") })).toMatch(/not online/);
    expect([ann.contacts, town.object(idOf("Bob")).stored]).toEqual([[], undefined]);
    const bob = await town.arrive("Bob");
    await bob.ask("share");
    await bob.leave();
    await ann.ask("look", bob);
    expect(ann.heard.at(-1).name).toBe("Bob");
    await ann.ask("add", bob);
    await town.run(limits.REQUEST_MS - 1);
    expect((await town.arrive("Bob")).of(ann).standing).toBe("incoming");
    await town.run(1);
    expect([town.standing(ann, bob), town.standing(bob, ann)]).toEqual(["none", "none"]);
  });

  test("a list lasts a year from the last visit, and then nothing is left", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    await Promise.all([ann.leave(), bob.leave()]);
    await town.run(300 * DAY_MS);
    await (await town.arrive("Ann")).leave();
    await town.run(100 * DAY_MS);
    expect([town.standing(ann, bob), town.object(bob.id).stored]).toEqual(["buddy", undefined]);
    await town.run(265 * DAY_MS);
    expect(town.stored).toBe(0);
  });

  test("idle buddies make no calls and no writes, and moving about makes no writes", async () => {
    const [ann] = await town.buddies("Ann", "Bob");
    const { calls, writes } = town;
    await town.run(DAY_MS - 1);
    expect(town.calls).toBe(calls);
    await ann.ask("here", null, { name: "Ann", room: PUBLIC });
    await ann.ask("here", null, { name: "Ann", room: PUBLIC });
    expect([town.calls, town.writes]).toEqual([calls + 1, writes]);
  });

  test("format 1 opens, and an unknown format is left as it is", async () => {
    const [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(idOf);
    const sample = `{"version":1,"player":"${ann}","name":"Ann","usedAt":900000,"entries":{
      "${bob}":{"standing":"buddy","since":900000,"name":"Bob",
        "invitation":{"id":"i","game":"Arena","room":"KMNPQR","until":1200000}},
      "${cy}":{"standing":"blocked","since":950000,"name":"Cy","owedSince":950000}},
      "lines":[{"player":"${bob}","id":"m","text":"Tonight?","mine":false,"unread":true,"at":960000}],
      "spent":{"requests":{"since":900000,"count":1}}}`;
    town.object(ann).stored = JSON.parse(sample);
    expect((await town.arrive("Ann")).heard[0].contacts).toEqual([
      {
        player: bob,
        name: "Bob",
        standing: "buddy",
        invitation: { id: "i", game: "Arena", room: "KMNPQR" },
        lines: [{ id: "m", mine: false, text: "Tonight?", unread: true }],
      },
      { player: cy, name: "Cy", standing: "blocked", lines: [] },
    ]);
    town.object(idOf("Di")).stored = { version: 2 };
    await expect(town.arrive("Di")).rejects.toThrow(/format 2/);
    expect(town.object(idOf("Di")).stored).toEqual({ version: 2 });
  });
});

describe("presence and invitations", () => {
  test("a private room's code reaches only a buddy who is invited, until that expires", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    const [, cy] = await town.buddies("Ann", "Cy");
    await ann.ask("here", null, { room: PUBLIC });
    expect(bob.presence[ann.id]).toEqual({ game: "Soccer", room: PUBLIC });
    await ann.ask("here", null, { room: PRIVATE, public: true });
    town.hibernate();
    expect(await ann.ask("invite", bob)).toBeUndefined();
    expect(bob.of(ann).invitation).toMatchObject({ game: "Arena", room: PRIVATE });
    expect(cy.presence[ann.id]).toEqual({ game: "Arena" });
    expect(JSON.stringify(cy.heard)).not.toContain(PRIVATE);
    await town.run(limits.INVITATION_MS);
    expect(bob.of(ann).invitation).toBeUndefined();
  });

  test("a room that the player is not in is treated like one that does not exist", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    for (const room of [PUBLIC, "333333"]) {
      await bob.ask("here", null, { room });
      expect(ann.presence[bob.id]).toEqual({});
      expect(await bob.ask("invite", ann)).toMatch(/a room that you are in/);
    }
  });

  test("a player is online until their last tab closes, and cannot be invited after", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    await ann.ask("here", null, { room: PUBLIC });
    const second = await town.arrive("Bob");
    expect(second.presence[ann.id]).toEqual({ game: "Soccer", room: PUBLIC });
    await bob.leave();
    expect(ann.presence[bob.id]).toEqual({});
    town.hibernate();
    await second.leave();
    expect(ann.presence[bob.id]).toBeNull();
    expect(await ann.ask("invite", bob)).toBe("They are not online.");
  });

  test("a tab that has stopped pinging is found out at the next letter", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    bob.silentSince = town.clock.now();
    await town.run(limits.SILENCE_MS + 1);
    await ann.ask("say", bob, { text: "There?" });
    expect([ann.presence[bob.id], bob.closed.code]).toEqual([null, 4100]);
  });
});

describe("messages", () => {
  test("wait for a buddy who is offline, once each, and expire", async () => {
    const [ann, gone] = await town.buddies("Ann", "Bob");
    await gone.leave();
    town.carry = async (deliver) => deliver() && deliver();
    await ann.ask("say", gone, { text: "Tonight?" });
    town.hibernate();
    const bob = await town.arrive("Bob");
    expect(bob.of(ann).lines).toMatchObject([{ text: "Tonight?", mine: false, unread: true }]);
    expect(ann.of(bob).lines).toMatchObject([{ mine: true, unread: false }]);
    await bob.ask("read", ann);
    expect(bob.of(ann).lines[0].unread).toBe(false);
    await town.run(limits.LINE_MS);
    expect([ann.of(bob).lines, bob.of(ann).lines]).toEqual([[], []]);
  });

  test("keep any script, lose control characters, and are refused rather than cut", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    const kept = ["Zoë 你好 مرحبا 👨‍👩‍👧", "<b>&amp;</b>", "😀".repeat(200)];
    for (const text of [...kept, "a\u001b[2J\u202e\nb"]) await ann.ask("say", bob, { text });
    expect(await ann.ask("say", bob, { text: "\u200b \u2800" })).toMatch(/visible/);
    for (const text of ["x".repeat(201), `${"x".repeat(200)} y`, "👨‍👩‍👧".repeat(130)]) {
      expect(await ann.ask("say", bob, { text })).toMatch(/at most 200/);
    }
    expect(texts(bob.of(ann))).toEqual([...kept, "a[2J b"]);
    await ann.ask("here", null, { name: `\u202e${"🇫🇷".repeat(21)}` });
    expect(bob.of(ann).name).toBe("🇫🇷".repeat(20));
  });

  test("say so when they could not be delivered", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    town.carry = () => Promise.reject("down");
    expect(await ann.ask("say", bob, { text: "hi" })).toMatch(/could not be reached/);
    expect([ann.of(bob).lines, town.failures]).toEqual([[], Array(2).fill("buddy-unreachable")]);
  });
});

describe("limits", () => {
  test.each([
    ["messages", "say"],
    ["invitations", "invite"],
  ])("%s per minute hold across tabs and hibernation", async (what, type) => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    await ann.ask("here", null, { room: PUBLIC });
    for (let n = 0; n < limits.PER_MINUTE[what]; n++) {
      expect(await ann.ask(type, bob, { text: `${n}` })).toBeUndefined();
    }
    town.hibernate();
    const second = await town.arrive("Ann", { room: PUBLIC });
    expect(await second.ask(type, bob, { text: "more" })).toContain(`${what} a minute`);
    await town.run(MINUTE_MS);
    await bob.ask("read", ann);
    expect(await second.ask(type, bob, { text: "more" })).toBeUndefined();
    expect(bob.of(ann).lines).toHaveLength(type === "say" ? limits.LINES_PER_BUDDY : 0);
  });

  test("requests are bounded per minute, and while unanswered at both ends", async () => {
    const [ann, star] = [await town.arrive("Ann"), await town.arrive("Star")];
    const fans = [];
    for (let n = 0; n <= limits.MAX_REQUESTS; n++) fans.push(await town.arrive(`Fan${n}`));
    const last = fans.pop();
    for (const fan of fans) await Promise.all([fan.ask("add", star), ann.ask("add", fan)]);
    expect(await last.ask("add", star)).toMatch(/20 requests waiting/);
    expect(await ann.ask("add", last)).toMatch(/20 requests unanswered/);
    await ann.ask("remove", fans[0]);
    expect(await ann.ask("add", last)).toMatch(/20 requests a minute/);
    expect([star.contacts.length, last.contacts]).toEqual([limits.MAX_REQUESTS, []]);
  });

  test("buddies and blocks are bounded", async () => {
    const ann = await town.arrive("Ann");
    let refusal = "";
    for (let n = 0; n <= limits.MAX_BUDDIES; n++) {
      const fan = await town.arrive(`Fan${n}`);
      await fan.ask("add", ann);
      town.clock.run(1000);
      refusal = await ann.ask("add", fan);
    }
    expect(refusal).toMatch(/50 buddies/);
    for (let n = 0; n <= limits.MAX_BLOCKED; n++) {
      town.clock.run(1000);
      refusal = await ann.ask("block", { id: idOf(`Pest${n}`) });
    }
    expect(refusal).toMatch(/block 200/);
    const count = (wanted) => ann.contacts.filter(({ standing }) => standing === wanted).length;
    expect([count("buddy"), count("blocked")]).toEqual([50, 200]);
  });

  test("a socket that floods is closed, even across hibernation", async () => {
    const [ann, bob] = await town.buddies("Ann", "Bob");
    town.clock.run(MINUTE_MS);
    for (let n = 0; n < limits.MESSAGE_BURST; n++) await ann.ask("read", bob);
    expect(ann.closed).toBeUndefined();
    town.hibernate();
    await ann.ask("read", bob);
    expect(ann.closed).toEqual({ code: 4001, reason: "A socket may send 4 messages a second." });
    expect(bob.presence[ann.id]).toBeNull();
  });

  test("a tab earns a message every 250 ms, and keeps the fractions through hibernation", async () => {
    const [ann, bob] = [await town.arrive("Ann"), await town.arrive("Bob")];
    town.clock.run(MINUTE_MS);
    for (let n = 0; n < limits.MESSAGE_BURST; n++) await ann.ask("read", bob);
    const allowances = [];
    for (const waitMs of [375, 125, 500, 0, 249]) {
      town.hibernate();
      town.clock.run(waitMs);
      await ann.ask("read", bob);
      allowances.push(ann.kept?.allowance);
    }
    expect(allowances).toEqual([0.5, 0, 1, 0, undefined]);
    expect(ann.closed.reason).toBe("A socket may send 4 messages a second.");
  });

  test("silent sockets are closed, hear nothing, and cannot keep the owner out", async () => {
    const silent = Array.from({ length: 30 }, () => town.dial(idOf("Ann")));
    const [ann] = await town.buddies("Ann", "Bob");
    expect(silent.filter(({ closed }) => !closed).length).toBeLessThan(limits.MAX_UNGREETED);
    town.clock.run(limits.HELLO_MS);
    expect(silent.at(-1).closed.reason).toBe("Say hello within 5 s.");
    expect(silent.every(({ closed, heard }) => closed && heard.length === 0)).toBe(true);
    expect(ann.closed).toBeUndefined();
  });

  test("one tab too many replaces the quietest", async () => {
    const tabs = [];
    for (let n = 0; n <= limits.MAX_TABS; n++) tabs.push(await town.arrive("Ann"));
    expect(tabs.filter(({ closed }) => closed)).toEqual([tabs[0]]);
    expect(tabs[0].closed.reason).toMatch(/16 tabs/);
  });
});
