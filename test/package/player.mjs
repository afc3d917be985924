// Copied beside an installed Edgecade. Plays Arena until its avatar has moved and the server has its shot.

import { setTimeout as pause } from "node:timers/promises";
import { connect } from "edgecade/client";
import { arena } from "edgecade/games";

const [link] = process.argv.slice(2);
const player = await connect(link, { games: [arena], name: "Installed" });
const watcher = await connect(link, { games: [arena], watch: true });

async function until(what, look) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(20)) {
    player.scene();
    const found = look();
    if (found) return found;
  }
  throw new Error(`Never saw ${what}.`);
}

const watched = (kind) =>
  watcher
    .scene()
    ?.all(kind)
    .find(({ owner }) => owner?.name === "Installed");
const { x } = await until("the avatar", () => watched("character"));
player.setInput({ x: x < 300 ? 1 : -1, fire: true });
await until("it move", () => Math.abs(watched("character")?.x - x) > 4);
await until("its shot", () => watched("bullet"));
console.log(player.status.state);
player.leave();
watcher.leave();
