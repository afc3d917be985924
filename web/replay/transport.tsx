// The controls beneath a replay.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clock } from "../../src/base/clock.ts";
import type { Scene } from "../../src/client/scene/scene.ts";
import type { Replay } from "../../src/replay/reader.ts";
import { PathIcon } from "../ui/icon.tsx";
import { SPEEDS, type Viewing } from "./viewing.ts";

const ICONS = {
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  again: "M4 10a6 6 0 102-4.5M6 2v4h4",
  back: "M14 5l-7 5 7 5zM4 5v10",
  on: "M6 5l7 5-7 5zM16 5v10",
  score: "M5 17V3l10 3.5L5 10",
};

/** Marks that would lie closer together than this share of the bar are drawn as one. */
const MARK_GRAIN = 1 / 400;

interface Props {
  readonly viewing: Viewing;
  readonly scene: Scene | undefined;
}

/** `uses` counts uses of the controls, so that they show each at once and not with the next scene. */
export function Transport({ viewing, scene }: Props & { readonly uses: number }): JSX.Element {
  const { playback, replay } = viewing;
  const { playing, ended, speed } = playback;
  const unit = replay.header.turns ? "move" : "frame";
  const nextScore = playback.nearestScore(1);
  return (
    <section class="transport" aria-label="Replay controls">
      <Scrubber viewing={viewing} scene={scene} />
      <div class="buttons">
        <Control
          icon={playing ? "pause" : ended ? "again" : "play"}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          onClick={() => viewing.toggle()}
        />
        <Control
          icon="back"
          label={`Previous ${unit}`}
          shortcut=","
          onClick={() => viewing.step(-1)}
        />
        <Control icon="on" label={`Next ${unit}`} shortcut="." onClick={() => viewing.step(1)} />
        {replay.scores.length > 0 && (
          <Control
            icon="score"
            label="Next scoring moment"
            shortcut="N"
            spent={nextScore === undefined}
            onClick={() => viewing.seek(nextScore)}
          />
        )}
        <select
          aria-label="Speed"
          title="Speed (- and +)"
          value={speed}
          onChange={(event) => viewing.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((it) => (
            <option key={it} value={it}>
              {it}×
            </option>
          ))}
        </select>
        {!replay.header.turns && <Follow viewing={viewing} scene={scene} />}
      </div>
    </section>
  );
}

function Control(props: {
  icon: keyof typeof ICONS;
  label: string;
  shortcut: string;
  spent?: boolean;
  onClick(): void;
}): JSX.Element {
  const { icon, label, shortcut, spent, onClick } = props;
  return (
    <button
      type="button"
      aria-label={label}
      aria-keyshortcuts={shortcut}
      // Not `disabled`, which would drop the keyboard's place.
      aria-disabled={spent}
      title={`${label} (${shortcut})`}
      onClick={onClick}
    >
      <PathIcon path={ICONS[icon]} />
    </button>
  );
}

/** It counts moves in a game of turns, and seconds in any other. */
function Scrubber({ viewing }: Props): JSX.Element {
  const { playback, replay } = viewing;
  const { turns } = replay.header;
  const marks = useMemo(() => marksOf(replay), [replay]);
  const [at, end] = turns
    ? [playback.frame, replay.times.length - 1]
    : [playback.ms / 1000, replay.ms / 1000];
  const [now, whole] = turns ? [`Move ${at}`, end] : [clock(playback.ms), clock(replay.ms)];
  const seek = (value: number): void =>
    viewing.seek(turns ? replay.times[value] : Math.round(value * 1000));
  return (
    <div class="scrubber">
      <div class="track">
        {marks}
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={`${now} of ${whole}`}
          max={end}
          step={turns ? 1 : "any"}
          value={at}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="time" translate={false}>
        {now} / {whole}
      </span>
    </div>
  );
}

function marksOf({ scores, times, ms, header }: Replay): JSX.Element {
  const shares = scores.map(({ frame }) =>
    header.turns ? frame / (times.length - 1) : times[frame] / ms,
  );
  const places = new Set(shares.map((share) => Math.round((share || 0) / MARK_GRAIN)));
  return (
    <div class="marks" aria-hidden="true">
      {[...places].map((place) => (
        <i key={place} style={{ left: `${100 * place * MARK_GRAIN}%` }} />
      ))}
    </div>
  );
}

function Follow({ viewing, scene }: Props): JSX.Element {
  const { seats = [] } = scene ?? {};
  const { following } = viewing.playback;
  return (
    <select
      class="follow"
      aria-label="Follow"
      title="Follow a player (F)"
      value={following}
      onChange={(event) => viewing.follow(Number(event.currentTarget.value))}
    >
      <option value={0}>Follow…</option>
      {seats.map(({ id, name }) => (
        <option key={id} value={id} translate={false}>
          {name}
        </option>
      ))}
      {following !== 0 && !seats.some(({ id }) => id === following) && (
        <option value={following}>Not here now</option>
      )}
    </select>
  );
}
