// What a player's buddies see stays true, whichever tab speaks and however much later.

import { beforeEach, describe, expect, test } from "vitest";
import * as limits from "../../src/buddies/limits.ts";
import { idOf, Town } from "./town.ts";

const [ROOM, OTHER_ROOM] = ["CDFGHJ", "KMNPQR"];
const ID = "made-up-by-the-tab";

let [town, ann, bob] = [];
beforeEach(async () => {
  town = new Town();
  for (const code of [ROOM, OTHER_ROOM])
    town.rooms.set(code, { game: "Arena", public: false, players: [idOf("Ann"), idOf("Bob")] });
  [ann, bob] = await town.buddies("Ann", "Bob");
});

const texts = (contact) => contact.lines.map(({ text }) => text);

test("a rename stands when another tab speaks, and when the tab that made it closes", async () => {
  const second = await town.arrive("Ann");
  await second.ask("here", null, { name: "Annie" });
  await town.run(1000);
  town.hibernate();
  await ann.ask("say", bob, { text: "hi" });
  expect(bob.of(ann).name).toBe("Annie");
  await second.leave();
  expect(bob.of(ann).name).toBe("Annie");
});

describe("a message", () => {
  async function flood(from, to, count) {
    const refusals = [];
    for (let n = 0; n < count; n++) {
      refusals.push(await from.ask("say", to, { text: `${n}` }));
      await town.run(limits.MINUTE_MS / limits.PER_MINUTE.messages);
    }
    return refusals.filter(Boolean);
  }

  test("is kept until it is read, or else refused", async () => {
    const most = limits.UNREAD_PER_BUDDY;
    expect(await flood(ann, bob, most + 1)).toEqual([expect.stringMatching(/too many unread/)]);
    await flood(bob, ann, 2);
    const unread = bob.of(ann).lines.filter((line) => line.unread);
    expect(unread.map(({ text }) => Number(text))).toEqual([...Array(most).keys()]);
    await bob.ask("read", ann);
    expect(await flood(ann, bob, 1)).toEqual([]);
    expect(bob.of(ann).lines).toHaveLength(limits.LINES_PER_BUDDY);
  });

  test("is not pushed out, while unread, by those of other buddies", async () => {
    await ann.ask("say", bob, { text: "first" });
    const refusals = [];
    for (const name of ["Cy", "Di", "Ed", "Flo"]) {
      const [other] = await town.buddies(name, "Bob");
      refusals.push(...(await flood(other, bob, limits.MAX_LINES / 4)));
    }
    expect([texts(bob.of(ann)), refusals.length]).toEqual([["first"], 1]);
    expect(town.object(bob.id).stored.lines).toHaveLength(limits.MAX_LINES);
  });

  test("that crossed with a read stays unread", async () => {
    await ann.ask("say", bob, { text: "seen", id: ID });
    await ann.ask("say", bob, { text: "on its way" });
    await bob.ask("read", ann, { upTo: ID });
    expect(bob.of(ann).lines.map(({ unread }) => unread)).toEqual([false, true]);
  });

  test.each([
    [0, undefined],
    [1, undefined],
    [2, expect.stringMatching(/could not be reached/)],
  ])("arrives once when sent twice, with %i replies lost", async (lost, refusal) => {
    town.carry = async (deliver) => {
      const reply = deliver();
      if (lost-- > 0) throw new Error("Lost.");
      return reply;
    };
    expect(await ann.ask("say", bob, { text: "hi", id: ID })).toEqual(refusal);
    town.hibernate();
    expect(await ann.ask("say", bob, { text: "hi", id: ID })).toBeUndefined();
    expect([texts(ann.of(bob)), texts(bob.of(ann))]).toEqual([["hi"], ["hi"]]);
  });
});

describe("an invitation", () => {
  beforeEach(async () => {
    await ann.ask("here", null, { room: ROOM });
    await ann.ask("invite", bob);
    town.hibernate();
  });

  test.each([
    ["goes to the lobby", () => ann.ask("here")],
    ["goes to another room of the same game", () => ann.ask("here", null, { room: OTHER_ROOM })],
    ["closes the tab", () => ann.leave()],
  ])("is not offered once its sender %s, until they are back", async (_, leave) => {
    await leave();
    expect(bob.of(ann).invitation).toBeUndefined();
    expect(JSON.stringify(bob.heard)).not.toContain(OTHER_ROOM);
    await town.arrive("Ann", { room: ROOM });
    expect(bob.of(ann).invitation).toMatchObject({ room: ROOM });
  });

  test("names the game that the room plays now", async () => {
    town.rooms.get(ROOM).game = "Soccer";
    await ann.ask("here", null, { room: ROOM });
    expect(bob.of(ann).invitation).toMatchObject({ game: "Soccer", room: ROOM });
  });

  test("is used up by entering the room in any tab, and cannot be sent to someone there", async () => {
    const second = await town.arrive("Bob", { room: ROOM });
    expect(await ann.ask("invite", bob)).toBe("They are already in this room.");
    await second.leave();
    expect(bob.of(ann).invitation).toBeUndefined();
  });

  test("cannot be sent to someone whom the host removed", async () => {
    await bob.ask("dismiss", ann);
    town.rooms.get(ROOM).barred = [bob.id];
    expect(await ann.ask("invite", bob)).toBe("The host has removed them from this room.");
    expect(bob.of(ann).invitation).toBeUndefined();
  });
});
