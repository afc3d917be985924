import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameSummary } from "../../../src/wire/api.ts";
import { AskButton } from "../../asking/button.tsx";
import { useLoad } from "../../asking/hooks.ts";
import { removals } from "../../removals.ts";
import { enterRoom } from "../../router.ts";
import { server } from "../../server.ts";
import { settings } from "../../settings.ts";
import type { CoverLoader } from "../../site.ts";
import { lazy } from "../../ui/lazy.tsx";
import { LevelOptions } from "../../ui/level-options.tsx";
import { Problem } from "../../ui/problem.tsx";

const NewRoom = lazy(async () => (await import("./new-room.tsx")).NewRoom, { ready: true });

export function GameCard({
  game,
  cover,
}: {
  game: GameSummary;
  cover: CoverLoader | undefined;
}): JSX.Element {
  const [level, setLevel] = useState(game.levels[0]);
  const [creating, setCreating] = useState(false);
  const [problem, setProblem] = useState<string>();
  return (
    <li class="panel card">
      {cover && <Cover load={cover} />}
      <div class="heading">
        {!settings.solo && <h3>{game.name}</h3>}
        <small>Up to {game.details[level].seats} players</small>
      </div>
      <p class="faint">{game.description}</p>
      <Problem text={problem} />
      <div class="actions">
        {game.levels.length > 1 && (
          <select
            aria-label={`${game.name} level`}
            value={level}
            onChange={(e) => setLevel(e.currentTarget.value)}
          >
            <LevelOptions game={game} />
          </select>
        )}
        {settings.newRooms && (
          <button
            type="button"
            aria-label={`New room for ${game.name}`}
            onClick={() => setCreating(true)}
          >
            New room
          </button>
        )}
        <AskButton
          label="Play"
          about={game.name}
          class="primary"
          request={() => server.quickPlay({ game: game.id, level, avoid: removals() })}
          onDone={enterRoom}
          onProblem={setProblem}
        />
      </div>
      {creating && <NewRoom game={game} level={level} onClose={() => setCreating(false)} />}
    </li>
  );
}

function Cover({ load }: { load: CoverLoader }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  // A card does its job without its picture, so a failure is not shown.
  const module = useLoad(load).value;
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas || !module) return undefined;
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = canvas;
      const ctx = canvas.getContext("2d");
      if (!ctx || width === 0) return;
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      ctx.scale(canvas.width / width, canvas.height / height);
      module.cover(ctx, width, height);
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [module]);
  return (
    <div class="cover" aria-hidden="true">
      <canvas ref={ref} />
    </div>
  );
}
