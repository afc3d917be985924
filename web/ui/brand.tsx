// Edgecade's marks. The wordmark trails two ghosts of itself: where the room last saw it.
// A site with a name of its own shows neither of them.

import type { JSX } from "preact";
import { settings } from "../settings.ts";

const LETTERS: Readonly<Record<string, string>> = {
  A: "m0 20V4l4-4h6l4 4v16m0-8h-14",
  C: "m14 0H4L0 4v12l4 4h10",
  D: "h10l4 4v12l-4 4H0z",
  E: "m14 0H4L0 4v12l4 4h10M0 10h10",
  G: "m14 0H4L0 4v12l4 4h10V10H8",
};
const PITCH = 24;

function Word({ tone }: { tone: string }): JSX.Element {
  return (
    <g class={tone}>
      {[..."EDGECADE"].map((letter, i) => (
        <path key={i} transform={`translate(${i * PITCH})`} d={`M0 0${LETTERS[letter]}`} />
      ))}
    </g>
  );
}

export function Wordmark(): JSX.Element {
  const { name, logo } = settings;
  if (logo) return <img class="logo" src={import.meta.env.BASE_URL + logo} alt={name} />;
  if (name) return <bdi class="logo">{name}</bdi>;
  return (
    <svg class="wordmark" viewBox="-8 -4 194 28" role="img" aria-label="Edgecade">
      <g transform="skewX(-10)">
        <Word tone="oldest" />
        <Word tone="older" />
        <Word tone="now" />
      </g>
    </svg>
  );
}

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
