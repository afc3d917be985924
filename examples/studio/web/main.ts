// The home screen: signing in, the profile, the leaderboard, and the ways into a room.

import { game } from "../src/game.ts";
import { COLOURS, type Profile, type Session } from "../src/profile.ts";
import { byId, showProblem, showRanks, TINTS, write } from "./page.ts";
import { visit } from "./room.ts";
import { ask, currentToken, keep, SignedOut, server } from "./server.ts";

// PixiJS is most of the script, and the home screen does not wait for it.
const meadow = import("./meadow.ts").then(({ Meadow }) => Meadow.open(byId("meadow")));
meadow.catch((error) => showProblem(`The game cannot be drawn: ${error.message}`));

const swatches = COLOURS.map((colour) => {
  const swatch = document.createElement("input");
  Object.assign(swatch, { type: "radio", name: "colour", value: colour });
  swatch.setAttribute("aria-label", colour);
  swatch.style.setProperty("--colour", TINTS[colour]);
  swatch.onchange = () => attempt(async () => showProfile(await ask("colour", { colour })));
  return byId("colours").appendChild(swatch);
});

function showProfile(profile?: Profile): void {
  byId("sign-in").hidden = profile !== undefined;
  byId("profile").hidden = profile === undefined;
  if (!profile) return;
  const { name, colour, matches, wins, fireflies } = profile;
  write("name", name);
  write("record", `Played ${matches} · Won ${wins} · Fireflies ${fireflies}`);
  for (const swatch of swatches) swatch.checked = swatch.value === colour;
}

function begin(session: Session): void {
  keep(session);
  showProfile(session.profile);
}

async function showLeaders(): Promise<void> {
  const leaders = await ask<Profile[]>("leaderboard");
  showRanks(
    "leaders",
    leaders.map((it, i) => ({ ...it, place: i + 1, score: it.fireflies })),
  );
}

async function refresh(): Promise<void> {
  const signedIn = currentToken() ? ask<Session>("session", {}).then(begin) : showProfile();
  await Promise.all([signedIn, showLeaders()]);
}

async function play(room: Promise<{ code: string }>): Promise<void> {
  const [{ code }, drawing] = await Promise.all([room, meadow]);
  showProblem(await visit(server.join(code, { games: [game] }), drawing));
  await refresh();
}

/** Does one thing at a time, and shows why if it fails. */
async function attempt(action: () => Promise<void>): Promise<void> {
  const buttons = byId("home").querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  showProblem();
  try {
    await action();
  } catch (error) {
    if (error instanceof SignedOut) showProfile();
    showProblem(error);
  }
  for (const button of buttons) button.disabled = false;
}

function onSubmit(id: string, action: (fields: object) => Promise<void>): void {
  const form = byId<HTMLFormElement>(id);
  form.onsubmit = (event) => {
    event.preventDefault();
    void attempt(() => action(Object.fromEntries(new FormData(form))));
  };
}

onSubmit("sign-in", async (fields) => begin(await ask("accounts", fields)));
onSubmit("party", (fields) => play(ask("parties", fields)));
byId("play").onclick = () => attempt(() => play(server.quickPlay({ game: game.id })));
void attempt(refresh);
