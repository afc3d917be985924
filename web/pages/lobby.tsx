import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameSummary } from "../../src/wire/api.ts";
import { listGames } from "../api.ts";
import { BuddyPanel, BuddyShortcut } from "../buddies/index.tsx";
import { farewell, path } from "../router.ts";
import type { Site } from "../site.ts";
import { Wordmark } from "../ui/brand.tsx";
import { Problem } from "../ui/problem.tsx";
import { GameCard } from "./lobby/game-card.tsx";
import { JoinBox } from "./lobby/join-box.tsx";
import { PlayerName } from "./lobby/player-name.tsx";
import { PublicRooms } from "./lobby/public-rooms.tsx";

const NO_SUCH_PAGE = "That link leads nowhere. Check it with whoever sent it, or pick a game.";

export function Lobby({ site }: { site: Site }): JSX.Element {
  const [games, setGames] = useState<GameSummary[]>([]);
  const [problem, setProblem] = useState<string>();
  const load = (): void => {
    setProblem(undefined);
    listGames().then(setGames, (error) => setProblem(error.message));
  };
  useEffect(() => {
    document.title = "Edgecade";
    load();
  }, []);

  return (
    <main class="lobby">
      <header>
        <div>
          <h1>
            <Wordmark />
          </h1>
          <p class="faint">Pick a game, send the link, play. No sign-in.</p>
        </div>
        <JoinBox />
      </header>
      <Problem text={farewell.value} />
      <Problem text={path.value === "/" ? undefined : NO_SUCH_PAGE} />
      {problem && (
        <p class="problem" role="alert">
          {problem}
          <button type="button" onClick={load}>
            Try again
          </button>
        </p>
      )}
      <section aria-labelledby="games">
        <div class="heading">
          <h2 id="games">Games</h2>
          <PlayerName />
          <BuddyShortcut />
        </div>
        <ul class="cards">
          {games.map((game) => (
            <GameCard key={game.id} game={game} cover={site.covers?.[game.id]} />
          ))}
        </ul>
      </section>
      {games.length > 0 && <PublicRooms games={games} />}
      <BuddyPanel />
    </main>
  );
}
