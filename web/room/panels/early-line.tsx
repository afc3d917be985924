// The chat's code is fetched late, and a player who has pressed Enter does not wait for it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** What was typed before the chat came, which takes it over. */
export interface EarlyLine {
  text: string;
  sent: boolean;
}

/** Stands in for the chat, so that those keys are neither lost nor taken for the game's. */
export function EarlyField({ early, onClose }: { early: EarlyLine; onClose(): void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  return (
    <input
      ref={field}
      aria-label="Loading…"
      placeholder="Loading…"
      value={early.text}
      onInput={({ currentTarget }) => {
        early.text = currentTarget.value;
      }}
      onKeyDown={(event) => {
        if (event.isComposing) return;
        // A key that is still held from steering, or the Enter that opened this.
        if (event.repeat) event.preventDefault();
        else if (event.key === "Escape") onClose();
        else if (event.key === "Enter") {
          early.sent = true;
          event.currentTarget.blur();
        }
      }}
    />
  );
}
