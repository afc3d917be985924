import { afterEach, expect, test, vi } from "vitest";

const [BOB, CY] = ["b".repeat(24), "c".repeat(24)];

afterEach(() => vi.unstubAllGlobals());

/** Loads the page's modules afresh, as a new tab does, over this storage. */
async function openTab(items) {
  vi.stubGlobal("localStorage", {
    getItem: (name) => items[name.replace("edgecade.v1.", "")] ?? null,
    setItem(name, value) {
      if (items.full) throw new Error("The quota is exceeded.");
      items[name.replace("edgecade.v1.", "")] = value;
    },
  });
  vi.resetModules();
  return {
    ...(await import("../../web/storage.ts")),
    ...(await import("../../web/mutes.ts")),
    ...(await import("../../web/kit/preference.ts")),
  };
}

test.each([
  ["yes", true, []],
  ["no", false, []],
  [BOB, false, [BOB]],
  [`yes ${BOB}`, true, [BOB]],
  [`no ${BOB}`, false, [BOB]],
])(
  "a released `muted` of %j opens, and its two meanings then change apart",
  async (muted, sound, players) => {
    const items = { muted };
    const tab = await openTab(items);
    expect([tab.soundMuted.value, tab.mutedPlayers()]).toEqual([sound, players]);
    tab.toggleMute(CY);
    expect(tab.soundMuted.value).toBe(sound);
    tab.muteSound(!sound);
    const next = await openTab(items);
    expect([next.soundMuted.value, next.mutedPlayers()]).toEqual([!sound, [...players, CY]]);
  },
);

test("two tabs that each add to a list keep both additions", async () => {
  const items = {};
  const [one, two] = [await openTab(items), await openTab(items)];
  one.toggleMute(BOB);
  two.toggleMute(CY);
  expect(one.mutedPlayers()).toEqual([BOB, CY]);
});

test("a game's preference opens as released, and cannot overwrite the page's own values", async () => {
  const items = { camera: "fixed", key: "the-secret" };
  const { preference } = await openTab(items);
  expect(preference("camera", ["follow", "fixed"]).value).toBe("fixed");
  const key = preference("key", ["major", "minor"]);
  key.choose("minor");
  expect([key.value, items.key]).toEqual(["minor", "the-secret"]);
});

test("a change holds while storage is full, and damaged notes start empty", async () => {
  const { recall, remember, Notes } = await openTab({ full: true, name: "Ann", drafts: "{" });
  remember("name", "Annie");
  expect([recall("name"), new Notes("drafts").get("Bob")]).toEqual(["Annie", undefined]);
});
