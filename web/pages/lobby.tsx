import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameSummary } from "../../src/wire/api.ts";
import { createRoom, listGames } from "../api.ts";
import { navigate } from "../router.ts";

export function Lobby(): JSX.Element {
  const [games, setGames] = useState<GameSummary[]>([]);
  const [problem, setProblem] = useState<string>();
  const report = (error: Error): void => setProblem(error.message);
  useEffect(() => {
    listGames().then(setGames, report);
  }, []);

  return (
    <main class="lobby">
      <h1>Edgecade</h1>
      <p class="faint">Pick a game, send the link, play. No sign-in.</p>
      {problem && <p role="alert">{problem}</p>}
      <ul class="cards">
        {games.map((game) => (
          <GameCard key={game.id} game={game} onProblem={report} />
        ))}
      </ul>
    </main>
  );
}

function GameCard({
  game,
  onProblem,
}: {
  game: GameSummary;
  onProblem(error: Error): void;
}): JSX.Element {
  const [level, setLevel] = useState(game.levels[0]);
  const play = (): void => {
    createRoom({ game: game.id, level }).then(({ code }) => navigate(`/r/${code}`), onProblem);
  };
  return (
    <li class="panel">
      <h2>{game.name}</h2>
      <p>{game.description}</p>
      <div class="actions">
        {game.levels.length > 1 && (
          <select
            aria-label={`${game.name} level`}
            value={level}
            onChange={(e) => setLevel(e.currentTarget.value)}
          >
            {game.levels.map((id) => (
              <option key={id} value={id}>
                {game.details[id].name}
              </option>
            ))}
          </select>
        )}
        <button type="button" class="primary" aria-label={`Play ${game.name}`} onClick={play}>
          Play
        </button>
      </div>
    </li>
  );
}
