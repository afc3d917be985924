import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, keepAsking, type Progress, type Refusal } from "./ask.ts";

export interface Asking {
  readonly pending: boolean;
  /** Why the last request was refused. */
  readonly problem: string | undefined;
  /** Does nothing while another is pending. `onDone` is not called once the component has gone. */
  ask<T>(request: () => Promise<T>, onDone?: (value: T) => void): void;
}

/** For what a player asks for. `onProblem` hears each new `problem`, to show it somewhere else. */
export function useAsk(onProblem?: (problem: string | undefined) => void): Asking {
  const [progress, setProgress] = useState<Progress<unknown>>();
  // Not state, which a second press in the same frame would find out of date.
  const own = useRef({ pending: false, asked: 0, shown: true }).current;
  useLayoutEffect(
    () => () => {
      own.shown = false;
    },
    [],
  );
  const show = (next: Progress<unknown>): void => {
    own.pending = next.state === "pending";
    setProgress(next);
    onProblem?.(refusalOf(next)?.message);
  };
  return {
    pending: progress?.state === "pending",
    problem: refusalOf(progress)?.message,
    ask(request, onDone): void {
      if (own.pending) return;
      const turn = ++own.asked;
      show({ state: "pending" });
      ask(request, (answer) => {
        if (turn !== own.asked) return;
        show(answer);
        if (answer.state === "done" && own.shown) onDone?.(answer.value);
      });
    },
  };
}

export interface Loading<T> {
  readonly pending: boolean;
  readonly refusal: Refusal | undefined;
  /** The latest to arrive, which is kept while the next is on its way. */
  readonly value: T | undefined;
  reload(): void;
}

/** For what the page needs: it is asked for at once, and again after a failure or a new `input`. */
export function useLoad<T>(request: () => Promise<T>, input?: unknown): Loading<T> {
  const [progress, setProgress] = useState<Progress<T>>({ state: "pending" });
  const [reloads, setReloads] = useState(0);
  const latest = useRef<T | undefined>(undefined);
  useLayoutEffect(() => {
    const gone = new AbortController();
    setProgress({ state: "pending" });
    keepAsking(request, setProgress, gone.signal);
    return () => gone.abort();
  }, [reloads, input]);
  if (progress.state === "done") latest.current = progress.value;
  return {
    pending: progress.state === "pending",
    refusal: refusalOf(progress),
    value: latest.current,
    reload: () => setReloads((count) => count + 1),
  };
}

function refusalOf(progress: Progress<unknown> | undefined): Refusal | undefined {
  return progress?.state === "refused" ? progress.refusal : undefined;
}
