import { useEffect } from "preact/hooks";
import { SPEEDS, type Viewing } from "./viewing.ts";

const SKIP_MS = 5000;

function skip(viewing: Viewing, way: 1 | -1): void {
  if (viewing.replay.header.turns) viewing.step(way);
  else viewing.seek(viewing.playback.ms + way * SKIP_MS);
}

function changeSpeed(viewing: Viewing, way: 1 | -1): void {
  viewing.setSpeed(SPEEDS[SPEEDS.indexOf(viewing.playback.speed) + way]);
}

function followNext(viewing: Viewing): void {
  const { seats = [], focus } = viewing.showing.peek()?.scene ?? {};
  const followed = viewing.playback.following || focus?.owner?.id;
  const next = seats[(seats.findIndex(({ id }) => id === followed) + 1) % seats.length];
  if (next) viewing.follow(next.id);
}

const KEYS: Readonly<Record<string, ((viewing: Viewing) => void) | undefined>> = {
  " ": (it) => it.toggle(),
  k: (it) => it.toggle(),
  ArrowLeft: (it) => skip(it, -1),
  ArrowRight: (it) => skip(it, 1),
  ",": (it) => it.step(-1),
  ".": (it) => it.step(1),
  "-": (it) => changeSpeed(it, -1),
  "+": (it) => changeSpeed(it, 1),
  "=": (it) => changeSpeed(it, 1),
  p: (it) => it.seek(it.playback.nearestScore(-1)),
  n: (it) => it.seek(it.playback.nearestScore(1)),
  f: followNext,
  Home: (it) => it.seek(0),
  End: (it) => it.seek(it.replay.ms),
};

/** The elements that have their own use for a key. A list keeps the focus after a choice, so it gets only those that work it. */
function ownersOf(key: string): string {
  const always = "dialog, textarea, input:not([type=range])";
  if (key === " ") return `${always}, select, button`;
  return key.length > 1 ? `${always}, select` : always;
}

export function useKeys(viewing: Viewing): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
      const act = KEYS[key] ?? KEYS[key.toLowerCase()];
      const owners = ownersOf(key);
      if (!act || ctrlKey || metaKey || altKey || (target as Element).closest?.(owners)) return;
      event.preventDefault();
      if (!(repeat && /^[ k]$/i.test(key))) act(viewing);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [viewing]);
}
