import { useState } from "preact/hooks";
import { navigate } from "../../router.ts";

export interface Entering {
  readonly busy: boolean;
  readonly problem: string | undefined;
  /** Goes to the room that `find` comes up with. A second press meanwhile does nothing. */
  enter(find: () => Promise<{ code: string }>): void;
}

export function useEntering(): Entering {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const enter: Entering["enter"] = (find) => {
    if (busy) return;
    setBusy(true);
    setProblem(undefined);
    find()
      .then(
        ({ code }) => navigate(`/r/${code}`),
        (error) => setProblem(error.message),
      )
      .finally(() => setBusy(false));
  };
  return { busy, problem, enter };
}
