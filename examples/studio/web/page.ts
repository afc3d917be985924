// Small helpers for the elements of index.html.

import type { Colour } from "../src/profile.ts";

export const TINTS: Readonly<Record<Colour, string>> = {
  amber: "#ffb84d",
  rose: "#ff7a9c",
  sky: "#6cc8ff",
  mint: "#66f0b8",
  violet: "#bf9bff",
};

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Leaves the same text alone, so that a screen reader does not say it again. */
export function write(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function showProblem(problem: unknown = ""): void {
  write("problem", problem instanceof Error ? problem.message : String(problem));
}

export interface Rank {
  readonly place: number;
  readonly name: string;
  readonly colour: Colour;
  readonly score: number;
}

export function showRanks(id: string, ranks: readonly Rank[]): void {
  const cell = (tag: string, text: string | number): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent: text });
  const rows = ranks.map(({ place, name, colour, score }) => {
    const row = document.createElement("li");
    row.style.setProperty("--colour", TINTS[colour]);
    row.append(`${place}.`, cell("span", name), cell("b", score));
    return row;
  });
  byId(id).replaceChildren(...rows);
}
