import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Phase } from "../../../src/sim/define/types.ts";
import type { GameSummary, PublicRoom } from "../../../src/wire/api.ts";
import { useLoad } from "../../asking/hooks.ts";
import { navigate } from "../../router.ts";
import { server } from "../../server.ts";
import { settings } from "../../settings.ts";
import { Problem } from "../../ui/problem.tsx";

const PHASES: Readonly<Record<Phase, string>> = {
  waiting: "Waiting for players",
  countdown: "Starting",
  playing: "Playing",
  results: "Between matches",
};

export function PublicRooms({ games }: { games: readonly GameSummary[] }): JSX.Element {
  const { value: rooms, pending, refusal, reload } = useLoad(() => server.rooms());
  // Never on a timer: a lobby that is left open must cost its owner nothing.
  useEffect(() => {
    const reloadIfShown = (): void => void (document.hidden || reload());
    document.addEventListener("visibilitychange", reloadIfShown);
    return () => document.removeEventListener("visibilitychange", reloadIfShown);
  }, []);

  return (
    <section aria-labelledby="public-rooms">
      <div class="heading">
        <h2 id="public-rooms">Public rooms</h2>
        <button type="button" aria-busy={pending} onClick={() => pending || reload()}>
          Refresh
        </button>
      </div>
      <Problem text={refusal?.message} />
      {rooms?.length === 0 && (
        <p class="panel faint">None just now.{settings.newRooms && " Press Play to open one."}</p>
      )}
      {!!rooms?.length && (
        <ul class="panel rows">
          {rooms.map((room) => (
            <Row key={room.code} room={room} game={games.find(({ id }) => id === room.game)} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Row({ room, game }: { room: PublicRoom; game: GameSummary | undefined }): JSX.Element {
  const verb = room.open ? "Join" : "Watch";
  const name = game?.name ?? room.game;
  const level = game && game.levels.length > 1 && game.details[room.level]?.name;
  return (
    <li>
      <p>
        <b>{name}</b> {level}
        <small>
          {room.players} of {room.seats} players · {PHASES[room.phase]}
        </small>
      </p>
      <button
        type="button"
        aria-label={`${verb} ${name} room ${room.code}`}
        onClick={() => navigate(`/r/${room.code}`)}
      >
        {verb}
      </button>
    </li>
  );
}
