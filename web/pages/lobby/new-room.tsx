import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameSummary } from "../../../src/wire/api.ts";
import { useAsk } from "../../asking/hooks.ts";
import { Choices } from "../../kit/choices.tsx";
import { enterRoom } from "../../router.ts";
import { server } from "../../server.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { inPlainWords } from "../../ui/plain-words.ts";
import { Problem } from "../../ui/problem.tsx";
import { choiceOf, defaultSetup, SetupFields } from "../../ui/setup.tsx";

const AUDIENCES = [
  { id: "private", name: "Private", note: "Only people with the link" },
  { id: "public", name: "Public", note: "Listed for anyone to join" },
] as const;

interface NewRoomProps {
  readonly game: GameSummary;
  readonly level: string;
  onClose(): void;
}

export function NewRoom({ game, level, onClose }: NewRoomProps): JSX.Element {
  const [setup, setSetup] = useState(defaultSetup(game, level));
  const [audience, setAudience] = useState("private");
  const { pending, problem, ask } = useAsk();
  const submit = (event: Event): void => {
    event.preventDefault();
    ask(
      () => server.create({ ...choiceOf(game, setup), public: audience === "public" }),
      enterRoom,
    );
  };
  return (
    <Dialog title={`New ${game.name} room`} onClose={onClose}>
      <form onSubmit={submit}>
        <Choices
          label="Who can join"
          options={AUDIENCES}
          chosen={audience}
          onChoose={setAudience}
        />
        <SetupFields game={game} setup={setup} onChange={setSetup} />
        <Problem text={problem && inPlainWords(problem, game)} />
        <div class="actions">
          <button type="submit" class="primary" aria-busy={pending}>
            Create room
          </button>
        </div>
      </form>
    </Dialog>
  );
}
