import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { GameSummary } from "../../../src/wire/api.ts";
import { quickPlay } from "../../api.ts";
import { removals } from "../../removals.ts";
import type { CoverLoader } from "../../site.ts";
import { Problem } from "../../ui/problem.tsx";
import { LevelOptions } from "../../ui/setup.tsx";
import { useEntering } from "./entering.ts";
import { NewRoom } from "./new-room.tsx";

export function GameCard({
  game,
  cover,
}: {
  game: GameSummary;
  cover: CoverLoader | undefined;
}): JSX.Element {
  const [level, setLevel] = useState(game.levels[0]);
  const [creating, setCreating] = useState(false);
  const { busy, problem, enter } = useEntering();
  return (
    <li class="panel card">
      {cover && <Cover load={cover} />}
      <div class="heading">
        <h3>{game.name}</h3>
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
        <button
          type="button"
          aria-label={`New room for ${game.name}`}
          onClick={() => setCreating(true)}
        >
          New room
        </button>
        <button
          type="button"
          class="primary"
          aria-label={`Play ${game.name}`}
          aria-busy={busy}
          onClick={() => enter(() => quickPlay(game.id, level, removals()))}
        >
          Play
        </button>
      </div>
      {creating && <NewRoom game={game} level={level} onClose={() => setCreating(false)} />}
    </li>
  );
}

function Cover({ load }: { load: CoverLoader }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return undefined;
    // A card does its job without its picture.
    const loaded = load().catch(() => undefined);
    const observer = new ResizeObserver(async () => {
      const module = await loaded;
      const { clientWidth: width, clientHeight: height } = canvas;
      const ctx = canvas.getContext("2d");
      if (!module || !ctx || width === 0) return;
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      ctx.scale(canvas.width / width, canvas.height / height);
      module.cover(ctx, width, height);
    });
    observer.observe(canvas);
    return () => observer.disconnect();
  }, [load]);
  return (
    <div class="cover" aria-hidden="true">
      <canvas ref={ref} />
    </div>
  );
}
