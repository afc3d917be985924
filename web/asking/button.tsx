import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAsk } from "./hooks.ts";

const DOUBLE_TAP_MS = 500;
const CONFIRM_MS = 10_000;

/**
 * For a moment after one of these buttons is pressed or answered, none of them acts. What it did may
 * have moved another under the finger, such as the next stranger's Accept.
 */
const resting = signal(false);
let restTimer: ReturnType<typeof setTimeout> | undefined;

function rest(): void {
  resting.value = true;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    resting.value = false;
  }, DOUBLE_TAP_MS);
}

export interface AskButtonProps<T> {
  readonly label: string;
  /** Whom or what it acts on, which a screen reader says after the label. */
  readonly about?: string;
  readonly class?: string | undefined;
  /** For what cannot be undone: the first press only asks "Really?". */
  readonly confirm?: boolean;
  readonly disabled?: boolean;
  request(): Promise<T>;
  onDone?(value: T): void;
  onProblem(problem: string | undefined): void;
}

/** A button that asks the server for something, once however often it is pressed. */
export function AskButton<T>(props: AskButtonProps<T>): JSX.Element {
  const { about, confirm, request, onDone } = props;
  const { pending, ask } = useAsk(props.onProblem);
  const [armed, setArmed] = useState(false);
  // Safari gives a button no focus, and so no blur to disarm it.
  useEffect(() => {
    const timer = armed ? setTimeout(setArmed, CONFIRM_MS, false) : undefined;
    return () => clearTimeout(timer);
  }, [armed]);
  const press = (): void => {
    if (resting.peek() || pending) return;
    rest();
    setArmed(Boolean(confirm) && !armed);
    if (!confirm || armed) ask(() => request().finally(rest), onDone);
  };
  const label = armed ? `Really ${props.label.toLowerCase()}` : props.label;
  return (
    <button
      type="button"
      class={armed ? "danger" : props.class}
      aria-label={about && `${label} ${about}`}
      aria-busy={pending}
      // Not `disabled`, which would drop the keyboard's place.
      aria-disabled={resting.value || pending}
      disabled={props.disabled}
      onClick={press}
      onBlur={() => setArmed(false)}
    >
      {label}
    </button>
  );
}
