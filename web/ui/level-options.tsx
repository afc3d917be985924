import type { JSX } from "preact";
import type { GameSummary } from "../../src/wire/api.ts";

export function LevelOptions({ game }: { game: GameSummary }): JSX.Element {
  return (
    <>
      {game.levels.map((id) => (
        <option key={id} value={id}>
          {game.details[id].name}
        </option>
      ))}
    </>
  );
}
