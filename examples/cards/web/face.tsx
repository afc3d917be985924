import type { JSX } from "preact";
import { powerOf, rankOf, type Suit, suitOf } from "../src/cards.ts";

/** Drawn, because phones show the characters for suits as emoji. */
const SHAPES: Record<Suit, string> = {
  clubs:
    "M12 1a5 5 0 1 0 .01 0zM6 9a5 5 0 1 0 .01 0zM18 9a5 5 0 1 0 .01 0zM9 9h6v5h-2q0 6 3 9H8q3-3 3-9H9z",
  diamonds: "M12 0q4 7 9.5 12Q16 17 12 24Q8 17 2.5 12Q8 7 12 0z",
  spades: "M12 0C8 6 1 9 1 14c0 6 8 6 10 2q0 4-3 7h8q-3-3-3-7c2 4 10 4 10-2c0-5-7-8-11-14z",
  hearts: "M12 23C8 17 1 13 1 7.5C1 1 10 0 12 7c2-7 11-6 11 .5C23 13 16 17 12 23z",
};

export function Pip({ suit }: { suit: Suit }): JSX.Element {
  return (
    <svg class={`pip ${suit}`} viewBox="0 0 24 24" aria-hidden="true">
      {SHAPES[suit].split(/(?=M)/).map((part) => (
        <path key={part} d={part} />
      ))}
    </svg>
  );
}

/** A picture only. Whatever holds it says what it is. */
export function Face({ card }: { card: number }): JSX.Element {
  const [suit, power] = [suitOf(card), powerOf(card)];
  return (
    <span class={`face ${suit}`} aria-hidden="true">
      <b>{rankOf(card)}</b>
      <Pip suit={suit} />
      {power && <small>{power === "draw two" ? "+2" : power}</small>}
    </span>
  );
}
