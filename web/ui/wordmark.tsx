// The site's logo or name, or else ours. That trails two ghosts of itself: where the room last saw it.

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
