import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { muteSound, soundMuted } from "../../mutes.ts";
import { Icon, type IconName } from "../../ui/icon.tsx";

function Toggle(props: {
  label: string;
  on: boolean;
  icon: IconName;
  onClick(): void;
}): JSX.Element {
  const { label, on, icon, onClick } = props;
  return (
    <button
      type="button"
      class="tool"
      aria-label={label}
      title={label}
      aria-pressed={on}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function SoundToggle(): JSX.Element {
  const muted = soundMuted.value;
  const icon = muted ? "muted" : "sound";
  return <Toggle label="Sound" on={!muted} icon={icon} onClick={() => muteSound(!muted)} />;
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
  const icon = full ? "shrink" : "enlarge";
  const toggle = (): void =>
    void (full ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return <Toggle label="Fullscreen" on={full} icon={icon} onClick={toggle} />;
}
