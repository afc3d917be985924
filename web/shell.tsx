import "./style.css";
import { type JSX, render } from "preact";
import { BuddyLinkPage, BuddyToasts } from "./buddies/index.tsx";
import { RoomPage } from "./pages/room.tsx";
import { path } from "./router.ts";
import type { Site } from "./site.ts";
import { lazy } from "./ui/lazy.tsx";

const Lobby = lazy(async () => (await import("./pages/lobby.tsx")).Lobby);

function Shell({ site }: { site: Site }): JSX.Element {
  const code = /^\/r\/([^/]+)\/?$/.exec(path.value)?.[1];
  const player = /^\/b\/([^/]+)\/?$/.exec(path.value)?.[1];
  if (player) return <BuddyLinkPage key={player} player={player} />;
  return code ? <RoomPage key={code} site={site} typedCode={code} /> : <Lobby site={site} />;
}

export function mount(site: Site): void {
  render(
    <>
      <Shell site={site} />
      <BuddyToasts />
    </>,
    document.getElementById("app") ?? document.body,
  );
}
