// The side-by-side page keeps its players in its address, so that a reload or a bookmark has them.

import { clamp } from "../../src/sim/maths/exact.ts";
import { MAX_LAG_MS } from "../room/visit.ts";

/** One for each digit key. */
export const MAX_PLAYERS = 9;

export interface Player {
  readonly number: number;
  readonly roundTripMs: number;
  readonly jitterMs: number;
}

const AT_FIRST: readonly Player[] = [
  { number: 1, roundTripMs: 0, jitterMs: 0 },
  { number: 2, roundTripMs: 200, jitterMs: 20 },
];
const NUMBERS = Array.from({ length: MAX_PLAYERS }, (_, i) => i + 1);

export function delayMs(typed: string | undefined): number {
  return clamp(Math.round(Number(typed)) || 0, 0, MAX_LAG_MS);
}

/** From a query such as `p1=0&p2=200-20`. */
export function readPlayers(): readonly Player[] {
  const query = new URLSearchParams(location.search);
  const players = NUMBERS.flatMap((number) => {
    const [lag, jitter] = query.get(`p${number}`)?.split("-") ?? [];
    return lag === undefined
      ? []
      : { number, roundTripMs: delayMs(lag), jitterMs: delayMs(jitter) };
  });
  return players.length > 0 ? players : AT_FIRST;
}

export function writePlayers(players: readonly Player[]): void {
  const query = new URLSearchParams(location.search);
  for (const number of NUMBERS) query.delete(`p${number}`);
  for (const { number, roundTripMs, jitterMs } of players)
    query.set(`p${number}`, `${roundTripMs}-${jitterMs}`);
  history.replaceState(history.state, "", `?${query}`);
}

/** With one more, who has the lowest number that is free. */
export function withNewPlayer(players: readonly Player[]): readonly Player[] {
  const number = NUMBERS.find((free) => players.every((player) => player.number !== free));
  return number ? [...players, { number, roundTripMs: 0, jitterMs: 0 }] : players;
}
