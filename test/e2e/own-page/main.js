// An author's own page, which knows the package only by its name.

import { connect, lobby } from "edgecade/client";
import { games } from "edgecade/games";

const query = new URLSearchParams(location.search);
const server = lobby(query.get("server"), {
  token: async () => query.get("as") && `secret-${query.get("as")}`,
  cookies: query.has("cookies"),
});

function enter(room) {
  const player = server.join(room, { games });
  player.subscribe(({ status, chat }) => {
    const lines = chat.map(({ name, text }) => `${name}: ${text}`);
    document.body.textContent = [status.reason ?? status.state, ...lines].join("\n");
  });
  requestAnimationFrame(function draw() {
    window.scene = player.scene();
    requestAnimationFrame(draw);
  });
  window.player = player;
}

Object.assign(window, { server, enter, connect, games });
