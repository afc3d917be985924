import { nameOf, powerOf } from "../src/cards.ts";
import type { Move } from "../src/game.ts";

export function cardCount(cards: number): string {
  return cards === 1 ? "1 card" : `${cards} cards`;
}

export function describe({ seat, name, deed, card, suit }: Move, you: number | undefined): string {
  const who = seat === you ? "You" : name;
  switch (deed) {
    case "played":
      if (powerOf(card) === "wild") return `${who} played an 8 and called ${suit}.`;
      if (powerOf(card) === "reverse") return `${who} reversed with the ${nameOf(card)}.`;
      return `${who} played the ${nameOf(card)}.`;
    case "drew":
      return `${who} drew a card.`;
    case "timed out":
      return `${who} ran out of time.`;
    case "took two":
      return `${who} had to draw two.`;
    case "was skipped":
      return `${who} missed a turn.`;
    default:
      return `${who} ${deed}.`;
  }
}
