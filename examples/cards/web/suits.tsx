import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { SUITS, type Suit } from "../src/cards.ts";
import { Pip } from "./face.tsx";
import { moveFocus } from "./hand.tsx";

/** Asks which suit an eight calls for. The browser keeps the focus inside it, and then gives that back. */
export function SuitDialog({ onClose }: { onClose(suit: Suit | undefined): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="eights-suits"
      aria-labelledby="eights-suits"
      onKeyDown={moveFocus}
      onCancel={() => onClose(undefined)}
    >
      <h2 id="eights-suits">Call a suit</h2>
      {SUITS.map((suit) => (
        <button key={suit} type="button" class="suit" onClick={() => onClose(suit)}>
          <Pip suit={suit} />
          {suit}
        </button>
      ))}
      <button type="button" onClick={() => onClose(undefined)}>
        Keep the 8
      </button>
    </dialog>
  );
}
