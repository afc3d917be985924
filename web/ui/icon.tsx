import type { JSX } from "preact";

const PATHS = {
  chat: "M3 4h14v10H9l-4 3v-3H3z",
  close: "M5 5l10 10M15 5L5 15",
  copy: "M7 7h10v10H7zM13 4V3H3v10h1",
  edit: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  enlarge: "M3 8V3h5M17 8V3h-5M3 12v5h5M17 12v5h-5",
  shrink: "M8 3v5H3M12 3v5h5M8 17v-5H3M12 17v-5h5",
  muted: "M3 8v4h3l4 4V4L6 8zM14 8l4 4M18 8l-4 4",
  sound: "M3 8v4h3l4 4V4L6 8zM13 8a3 3 0 010 4M15.5 5a7 7 0 010 10",
  game: "M3 6h14l1 9h-3l-2-2H7l-2 2H2zM6.5 8v3M5 9.5h3M13.5 9.5h.1",
  menu: "M3 5h14M3 10h14M3 15h14",
  people: "M5 6a3 3 0 106 0 3 3 0 10-6 0M2 17c0-7 12-7 12 0M14 4c3 1 3 4 0 5M16 12c1 1 2 2 2 5",
  replay: "M3 4h14v12H3zM8.5 7.5l4 2.5-4 2.5z",
  scores: "M7 17V4h6v13M2 17V9h5M13 12h5v5H2",
  share: "M10 13V3M6 6l4-4 4 4M4 10v7h12v-7",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return <PathIcon path={PATHS[name]} />;
}

/** For a part of the page that is loaded later, and brings its own. */
export function PathIcon({ path }: { path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
