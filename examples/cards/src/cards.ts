// A card is a number from 0 to 51. The rules and the screen both ask this file what it means.

export const SUITS = ["clubs", "diamonds", "spades", "hearts"] as const;
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] as const;
export const PACK = Array.from({ length: SUITS.length * RANKS.length }, (_, card) => card);

export type Suit = (typeof SUITS)[number];
export type Rank = (typeof RANKS)[number];
export type Power = "wild" | "draw two" | "skip" | "reverse";

const POWERS: Partial<Record<Rank, Power>> = { 8: "wild", 2: "draw two", Q: "skip", A: "reverse" };
const WORDS: Partial<Record<Rank, string>> = { J: "jack", Q: "queen", K: "king", A: "ace" };

export const suitOf = (card: number): Suit => SUITS[Math.floor(card / RANKS.length)];
export const rankOf = (card: number): Rank => RANKS[card % RANKS.length];
export const powerOf = (card: number): Power | undefined => POWERS[rankOf(card)];
export const rankName = (card: number): string => WORDS[rankOf(card)] ?? rankOf(card);
export const nameOf = (card: number): string => `${rankName(card)} of ${suitOf(card)}`;

/** The suit to follow is the top card's, unless that is an eight. */
export interface Pile {
  readonly top: number;
  readonly suit: Suit;
}

export function fits(card: number, { top, suit }: Pile): boolean {
  return powerOf(card) === "wild" || suitOf(card) === suit || rankOf(card) === rankOf(top);
}

export function wanted({ top, suit }: Pile): string {
  if (powerOf(top) === "wild") return `${suit} or an 8`;
  return `${suit}, ${rankOf(top) === "A" ? "an" : "a"} ${rankName(top)} or an 8`;
}
