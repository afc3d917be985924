import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import directory from "../../formats/d007e0b/directory.json";
import register from "../../formats/d007e0b/register.json";
import { ask } from "../guests.ts";
import { MINUTE_MS, revive, store } from "./samples.ts";

const entries = Object.entries(revive(directory).objects.arena.rows);
const listings = entries.filter(([, { listing }]) => listing);
const open = (sample, ageMs) => store(env.DIRECTORY, revive(sample, ageMs).objects);
const permit = (code, cap) => env.DIRECTORY.getByName("$running").permit(code, cap);

async function listed() {
  const { rooms } = await ask("/api/rooms?game=arena");
  return rooms.sort((a, b) => (a.code < b.code ? -1 : 1));
}

test("a directory lists its rooms, without one that withdrew, and keeps its promised seats", async () => {
  await open(directory);
  expect([entries.length, listings.length]).toEqual([4, 3]);
  expect(await listed()).toMatchObject(
    listings.map(([code, { listing, promises }]) => ({
      ...listing,
      code,
      open: listing.players + promises.length < listing.seats,
    })),
  );
});

test("a directory still knows each room's continent", async () => {
  await open(directory);
  for (const [code, { listing, continent, promises }] of listings) {
    if (promises.length > 0) continue;
    const wish = { game: "arena", level: listing.level };
    expect((await ask("/api/quick", wish, { cf: { continent } })).code).toBe(code);
  }
});

test("a directory's promises run out when they would have", async () => {
  await open(directory, MINUTE_MS);
  expect((await listed()).map((room) => room.open)).toEqual([true, true, true]);
});

test("a directory's entries go stale when they would have", async () => {
  await open(directory, 3 * MINUTE_MS);
  expect(await listed()).toEqual([]);
});

test("the register counts its rooms, in the order that they started", async () => {
  const { rooms } = register.objects.$running.rows.$running;
  await open(register);
  expect(await permit("NEWNEW", rooms.length)).toBe(false);
  for (const [place, [code]] of rooms.entries()) expect(await permit(code, place + 1)).toBe(true);
});

test("the register's permits lapse when they would have", async () => {
  await open(register, 3 * MINUTE_MS);
  expect(await permit("NEWNEW", 1)).toBe(true);
});
