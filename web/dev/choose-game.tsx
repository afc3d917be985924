import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hrefOf } from "../address.ts";
import { AskButton } from "../asking/button.tsx";
import { useLoad } from "../asking/hooks.ts";
import { LoadProblem } from "../asking/load-problem.tsx";
import { server } from "../server.ts";
import { Problem } from "../ui/problem.tsx";

export function ChooseGame(): JSX.Element {
  const games = useLoad(() => server.games());
  const [problem, setProblem] = useState<string>();
  return (
    <main class="panel dev-games">
      <h1>Players side by side</h1>
      <p class="faint">Choose a game for a new room.</p>
      <LoadProblem {...games} />
      <Problem text={problem} />
      {games.value?.map(({ id, name }) => (
        <AskButton
          key={id}
          label={name}
          request={() => server.create({ game: id, public: false })}
          // A new page, since only those under /dev/ are served with leave to hold frames.
          onDone={({ code }) => location.assign(hrefOf(`/dev/${code}`))}
          onProblem={setProblem}
        />
      ))}
    </main>
  );
}
