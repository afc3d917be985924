import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { nameOf, powerOf } from "../src/cards.ts";
import { Face } from "./face.tsx";
import { cardCount } from "./words.ts";

interface HandProps {
  readonly cards: readonly number[];
  /** Absent while it is another's turn. */
  readonly playable: readonly number[] | undefined;
  /** The card that is on its way to the pile. */
  readonly lifted: number | undefined;
  onPlay(card: number): void;
}

/** Gives a toolbar's buttons the arrow keys, Home and End. */
export function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to % buttons.length)?.focus();
}

/** One stop for Tab, however many cards there are. */
export function Hand({ cards, playable, lifted, onPlay }: HandProps): JSX.Element {
  const sorted = cards.toSorted((a, b) => a - b);
  const [visited, setVisited] = useState<number>();
  const current = sorted.find((card) => card >= (visited ?? 0)) ?? sorted.at(-1);
  const toolbar = useRef<HTMLDivElement>(null);
  const hadFocus = toolbar.current?.contains(document.activeElement);

  // A card that is played takes the focus with it, so its neighbour is given it.
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body)
      toolbar.current?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
  });

  return (
    <div
      ref={toolbar}
      class={`hand ${cards.length > 10 ? "big" : ""}`}
      role="toolbar"
      aria-label={`Your hand, ${cardCount(cards.length)}`}
      onKeyDown={moveFocus}
    >
      {sorted.map((card) => {
        const fits = playable?.includes(card);
        const look = playable && (fits ? "fits" : "misfit");
        return (
          <button
            key={card}
            type="button"
            class={card === lifted ? "lifted" : look}
            tabIndex={card === current ? 0 : -1}
            aria-disabled={!fits}
            onFocus={() => setVisited(card)}
            onClick={() => onPlay(card)}
          >
            <Face card={card} />
            <span class="unseen">{[nameOf(card), powerOf(card)].filter(Boolean).join(", ")}</span>
          </button>
        );
      })}
    </div>
  );
}
