import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Client } from "../../../src/client/client.ts";
import type { Answer } from "../../../src/client/net/outbox.ts";
import type { GameSummary } from "../../../src/wire/api.ts";
import { useAsk, useLoad } from "../../asking/hooks.ts";
import { LoadProblem } from "../../asking/load-problem.tsx";
import { Choices } from "../../kit/choices.tsx";
import { server } from "../../server.ts";
import { inPlainWords } from "../../ui/plain-words.ts";
import { Problem } from "../../ui/problem.tsx";
import { choiceOf, defaultSetup, type Setup, SetupFields } from "../../ui/setup.tsx";
import type { Visit } from "../visit.ts";
import type { RoomProps } from "./props.ts";

/** Where the host changes the game, its level and settings, and the bots. */
export function ChangeGame({ visit, view, onClose }: RoomProps & { onClose(): void }): JSX.Element {
  const loading = useLoad(() => server.games());
  const games = loading.value;
  const current = games?.find(({ id }) => id === view.game.id);
  if (games && current)
    return <Form visit={visit} games={games} current={current} onClose={onClose} />;
  return loading.refusal ? <LoadProblem {...loading} /> : <p class="faint loading">Loading…</p>;
}

function setupNow({ client, role }: Visit, game: GameSummary): Setup {
  const ruleset = client.play?.ruleset;
  const settings = game.settings.map(({ path }) => [
    path,
    path.split(".").reduce((inner, key) => Object(inner)[key], ruleset?.config),
  ]);
  return {
    level: ruleset?.levelId ?? game.levels[0],
    bots: role.value?.bots,
    skill: role.value?.skill ?? "easy",
    settings: Object.fromEntries(settings),
  };
}

interface FormProps {
  readonly visit: Visit;
  readonly games: readonly GameSummary[];
  readonly current: GameSummary;
  onClose(): void;
}

function Form({ visit, games, current, onClose }: FormProps): JSX.Element {
  const now = setupNow(visit, current);
  const [game, setGame] = useState(current);
  const [setup, setSetup] = useState(now);
  const { pending, problem, ask } = useAsk();
  const choose = (id: string): void => {
    const next = games.find((other) => other.id === id) ?? current;
    const bots = now.bots === 0 && current.details[now.level].maxBots > 0 ? 0 : undefined;
    setGame(next);
    setSetup(next === current ? now : { ...defaultSetup(next), skill: setup.skill, bots });
  };
  const restarts =
    game !== current ||
    setup.level !== now.level ||
    game.settings.some(({ path }) => setup.settings[path] !== now.settings[path]);
  const submit = (event: Event): void => {
    event.preventDefault();
    // A number that the host has left alone is not sent, so it can shrink to fit fewer seats.
    const untouched = game === current && setup.level === now.level && setup.bots === now.bots;
    const bots = untouched ? undefined : setup.bots;
    const send = (client: Client): Promise<Answer> =>
      restarts
        ? client.changeGame({ ...choiceOf(game, setup), bots })
        : client.setBots({ bots, skill: setup.skill });
    ask(() => visit.request(send), onClose);
  };
  return (
    <form class="host" onSubmit={submit}>
      {games.length > 1 && (
        <Choices label="Game" options={games} chosen={game.id} onChoose={choose} />
      )}
      <SetupFields game={game} setup={setup} onChange={setSetup} />
      <div class="actions">
        <Problem text={problem && inPlainWords(problem, game)} />
        <small role="status">
          {restarts && "This ends the match. Everyone stays in the room."}
        </small>
        <button type="submit" class="primary" aria-busy={pending}>
          {game === current ? "Apply" : `Switch to ${game.name}`}
        </button>
      </div>
    </form>
  );
}
