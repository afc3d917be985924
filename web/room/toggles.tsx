import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { muted, setMuted } from "../sound/synth.ts";

const SPEAKER = "M4 9v6h4l5 4V5L8 9z";

function Toggle(props: { label: string; on: boolean; path: string; onClick(): void }): JSX.Element {
  const { label, on, path, onClick } = props;
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      title={label}
      aria-pressed={on}
      onClick={onClick}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
}

export function SoundToggle(): JSX.Element {
  const path =
    SPEAKER + (muted.value ? "M17 9.5l5 5m0-5l-5 5" : "M16.5 9a4 4 0 010 6M19 6a8 8 0 010 12");
  return (
    <Toggle label="Sound" on={!muted.value} path={path} onClick={() => setMuted(!muted.value)} />
  );
}

export function FullscreenToggle(): JSX.Element | null {
  const [full, setFull] = useState(Boolean(document.fullscreenElement));
  useEffect(() => {
    const follow = (): void => setFull(Boolean(document.fullscreenElement));
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, []);
  // An iPhone has no such thing.
  if (!document.fullscreenEnabled) return null;
  const path = full
    ? "M9 4v5H4M15 4v5h5M9 20v-5H4M15 20v-5h5"
    : "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5";
  const toggle = (): void =>
    void (full ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return <Toggle label="Fullscreen" on={full} path={path} onClick={toggle} />;
}
