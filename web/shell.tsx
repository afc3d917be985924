import "./style.css";
import { type JSX, render } from "preact";
import { PORTAL, SERVER } from "./address.ts";
import { BuddyToasts } from "./buddies/live.tsx";
import { goOnline } from "./buddies/store.ts";
import { browserKey, recoverKey } from "./identity.ts";
import { RoomPage } from "./pages/room.tsx";
import { path } from "./router.ts";
import { findServer } from "./server.ts";
import { adoptSettings, settings } from "./settings.ts";
import type { Site } from "./site.ts";
import { surviveTranslation } from "./translation.ts";
import { lazy } from "./ui/lazy.tsx";

const Lobby = lazy(async () => (await import("./pages/lobby.tsx")).Lobby);
const BuddyLinkPage = lazy(async () => (await import("./buddies/link-page.tsx")).LinkPage);
const ReplayPage = lazy(async () => (await import("./replay/page.tsx")).ReplayPage);
// The build replaces the flag, so a deployed page has no such chunk.
const DevPage =
  import.meta.env.EDGECADE_DEVELOPMENT &&
  lazy(async () => (await import("./dev/index.tsx")).DevPage);

function Shell({ site }: { site: Site }): JSX.Element {
  if (DevPage && /^\/dev(\/|$)/.test(path.value)) return <DevPage site={site} />;
  const code = /^\/r\/([^/]+)\/?$/.exec(path.value)?.[1];
  const player = /^\/b\/([^/]+)\/?$/.exec(path.value)?.[1];
  const replay = /^\/w\/([\w-]+)/.exec(path.value)?.[1];
  if (replay) return <ReplayPage key={replay} site={site} id={replay} />;
  if (player && settings.buddies) return <BuddyLinkPage key={player} player={player} />;
  return code ? <RoomPage key={code} site={site} typedCode={code} /> : <Lobby site={site} />;
}

export function mount(site: Site): void {
  // The build puts a check before this script, which leaves that message in a browser that is too old.
  if (document.getElementById("too-old")) return;
  const build = PORTAL ? undefined : site.build.id;
  findServer({ address: SERVER, build, token: site.token, key: browserKey });
  adoptSettings(site);
  const root = document.getElementById("app") ?? document.body;
  surviveTranslation(root);
  const page = (
    <>
      <Shell site={site} />
      <BuddyToasts />
    </>
  );
  void recoverKey(() => {
    render(page, root);
    if (settings.buddies) goOnline();
  });
}
