// Buddies under the owner's `authenticate` and `screen`.

import { expect, test } from "vitest";
import { playerId } from "../../src/base/player-id.ts";
import { CLOSE_CODES, MAX_TOKEN_LENGTH } from "../../src/wire/messages.ts";
import { idOf, Town } from "./town.ts";

const ANN = playerId("", { id: "ann" });

function signingIn() {
  const town = new Town();
  town.identify = async (token) => {
    if (token === "broken") return { refuse: "Failed.", fault: true };
    if (token?.startsWith("ann")) return { account: { id: "ann", name: "Ann" } };
    return token ? { refuse: "Forged." } : {};
  };
  return town;
}

test("an account has the same buddies on any device, under the owner's name for it", async () => {
  const town = signingIn();
  const phone = await town.arrive("phone", { token: "ann" }, ANN);
  const bob = await town.arrive("Bob");
  await phone.ask("add", bob);
  await bob.ask("add", phone);
  town.hibernate();
  await phone.ask("here", undefined, { name: "Admin" });
  const desk = await town.arrive("desk", { token: "ann".padEnd(MAX_TOKEN_LENGTH, "x") }, ANN);
  expect([desk.of(bob).standing, bob.of(desk).name]).toEqual(["buddy", "Ann"]);
});

test("an account's list opens to no key, and to no token that is refused", async () => {
  const town = signingIn();
  const tries = [];
  for (const token of [undefined, "forged", "broken"])
    tries.push(await town.arrive("ann", { token }, ANN));
  expect(tries.map(({ closed }) => closed.code)).toEqual(
    ["retry", "refused", "retry"].map((why) => CLOSE_CODES[why]),
  );
  expect(tries.flatMap(({ heard }) => heard).filter(({ type }) => type !== "reason")).toEqual([
    { type: "you", player: idOf("ann") },
  ]);
});

test("a socket can ask for nothing while the owner decides", async () => {
  const town = new Town();
  let decide = (_who) => {};
  town.identify = () => new Promise((resolve) => (decide = resolve));
  const arriving = town.arrive("Ann");
  const [socket] = town.object(idOf("Ann")).sockets;
  await socket.ask("share");
  decide({});
  await arriving;
  expect([socket.heard, socket.closed.code]).toEqual([[], CLOSE_CODES["bad-message"]]);
});

test("messages and names are screened", async () => {
  const town = new Town();
  const seen = [];
  town.screen = async (words) => {
    seen.push(words);
    return words.text.includes("spam")
      ? { refuse: "No spam." }
      : { text: words.text.replace("darn", "****") };
  };
  const [ann, bob] = await town.buddies("Ann", "Bob");
  await ann.ask("here", undefined, { name: "darn Ann" });
  expect(await ann.ask("say", bob, { text: "spam" })).toBe("No spam.");
  expect(await ann.ask("say", bob, { text: "darn it" })).toBeUndefined();
  await ann.ask("here", undefined, { name: "spam king" });
  expect(bob.of(ann).name).toBe("**** Ann");
  expect(town.object(bob.id).stored.lines.map(({ text }) => text)).toEqual(["**** it"]);
  expect(JSON.stringify(bob.heard)).not.toMatch(/spam|darn/);
  expect(seen).toContainEqual({ kind: "message", text: "darn it", player: ann.id });
});
