import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { PORTAL } from "../address.ts";
import { useLoad } from "../asking/hooks.ts";
import { LoadProblem } from "../asking/load-problem.tsx";
import { BuddyPanel, BuddyShortcut } from "../buddies/index.tsx";
import { farewell, path } from "../router.ts";
import { server } from "../server.ts";
import { setTitle, settings } from "../settings.ts";
import type { Site } from "../site.ts";
import { PlayerName } from "../ui/player-name.tsx";
import { Problem } from "../ui/problem.tsx";
import { Wordmark } from "../ui/wordmark.tsx";
import { GameCard } from "./lobby/game-card.tsx";
import { JoinBox } from "./lobby/join-box.tsx";
import { PublicRooms } from "./lobby/public-rooms.tsx";

const NO_SUCH_PAGE = "That link leads nowhere. Check it with whoever sent it.";
const TAGLINE = "Pick a game, send the link, play.";

export function Lobby({ site }: { site: Site }): JSX.Element {
  const loading = useLoad(() => server.games());
  // The server may have gained a game since a portal's copy was made.
  const games = loading.value?.filter(({ id }) => !PORTAL || Object.hasOwn(site.views, id)) ?? [];
  const ours = site.token ? TAGLINE : `${TAGLINE} No sign-in.`;
  const { name, solo, description = name ? undefined : ours } = settings;
  useEffect(() => setTitle(), []);

  return (
    <main class={solo ? "lobby solo" : "lobby"}>
      <header>
        <div>
          <h1>
            <Wordmark />
          </h1>
          {description && <p class="faint">{description}</p>}
        </div>
        {!solo && <JoinBox />}
      </header>
      <Problem text={farewell.value} />
      <Problem text={path.value === "/" ? undefined : NO_SUCH_PAGE} />
      <LoadProblem {...loading} />
      <section aria-labelledby="games">
        <div class="heading">
          <h2 id="games" class={solo ? "unseen" : undefined}>
            {solo ? "Play" : "Games"}
          </h2>
          <PlayerName />
          <BuddyShortcut />
        </div>
        {loading.pending && <p class="faint loading">Loading…</p>}
        <ul class="cards">
          {games.map((game) => (
            <GameCard key={game.id} game={game} cover={site.covers?.[game.id]} />
          ))}
        </ul>
        {solo && <JoinBox />}
      </section>
      {games.length > 0 && <PublicRooms games={games} />}
      <BuddyPanel />
    </main>
  );
}
