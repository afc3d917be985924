// Edgecade's mascot, which a site with a name of its own does not show.

import type { JSX } from "preact";
import { settings } from "../settings.ts";

const FACES = {
  busy: "M19 15v7M28 15v7",
  asleep: "M11 21q3.5 4 7 0M23 21q3.5 4 7 0",
  lost: "M13 14v6M24 12v8M16 29h6",
  hurt: "M11 14l6 6M17 14l-6 6M23 14l6 6M29 14l-6 6M15 29h10",
  glad: "M14 13v6M26 13v6M13 26q7 7 14 0",
  sorry: "M14 15v5M26 15v5M14 30q6-6 12 0",
} as const;

export type Mood = keyof typeof FACES;

/** The player's own yellow square, with a face that says how things stand. */
export function Mascot({ mood }: { mood: Mood }): JSX.Element | null {
  if (settings.name) return null;
  return (
    <svg class={`mascot ${mood}`} viewBox="-12 0 64 40" aria-hidden="true">
      {["oldest", "older", "now"].map((tone) => (
        <rect key={tone} class={tone} width="40" height="40" rx="8" />
      ))}
      <path d={FACES[mood]} />
    </svg>
  );
}
