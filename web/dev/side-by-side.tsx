import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SERVER } from "../address.ts";
import { setTitle } from "../settings.ts";
import { PlayerPane } from "./player-pane.tsx";
import { MAX_PLAYERS, readPlayers, withNewPlayer, writePlayers } from "./players.ts";

/** Several players in one room. Each is the real page, in a frame of its own. */
export function SideBySide({ code }: { code: string }): JSX.Element {
  const [players, setPlayers] = useState(readPlayers);
  // The first joins alone, so that it is the host.
  const [hosted, setHosted] = useState(false);
  useEffect(() => writePlayers(players), [players]);
  useEffect(() => {
    setTitle(`${code} side by side`);
  }, [code]);
  return (
    <main class="dev">
      <header>
        <h1>
          Side by side in <span class="code">{code}</span>
        </h1>
        <p class="faint">
          Click a player, or press <kbd>Alt</kbd> and their number, to give them the keys.
        </p>
        <a href={`${SERVER}/dev/`}>New room</a>
        <button
          type="button"
          disabled={players.length >= MAX_PLAYERS}
          onClick={() => setPlayers(withNewPlayer)}
        >
          Add a player
        </button>
      </header>
      <div class="dev-panes" style={{ "--columns": Math.ceil(Math.sqrt(players.length)) }}>
        {players.slice(0, hosted ? undefined : 1).map((player) => (
          <PlayerPane
            key={player.number}
            code={code}
            player={player}
            onAnswered={() => setHosted(true)}
            onChange={(changed) =>
              setPlayers((all) => all.map((it) => (it.number === changed.number ? changed : it)))
            }
            onRemove={() => {
              setHosted(true);
              setPlayers((all) => all.filter(({ number }) => number !== player.number));
            }}
          />
        ))}
      </div>
    </main>
  );
}
