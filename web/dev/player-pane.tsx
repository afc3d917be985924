import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { SERVER } from "../address.ts";
import { MAX_LAG_MS, type Visit } from "../room/visit.ts";
import type { PaneFrame } from "./pane.tsx";
import { delayMs, type Player } from "./players.ts";

const DELAYS = [
  ["Lag", "roundTripMs"],
  ["Jitter", "jitterMs"],
] as const;

interface PlayerPaneProps {
  readonly code: string;
  readonly player: Player;
  /** The room has let this player in, or turned them away. */
  onAnswered(): void;
  onChange(player: Player): void;
  onRemove(): void;
}

function switchPlayer(event: KeyboardEvent): void {
  const digit = event.altKey && /^Digit(\d)$/.exec(event.code)?.[1];
  const frame = digit && document.querySelector<PaneFrame>(`iframe[name="Player ${digit}"]`);
  if (!frame) return;
  event.preventDefault();
  frame.contentWindow?.focus();
}
addEventListener("keydown", switchPlayer);

/** One player's frame, under the controls of their connection. */
export function PlayerPane(props: PlayerPaneProps): JSX.Element {
  const { code, player, onChange } = props;
  const name = `Player ${player.number}`;
  const frame = useRef<PaneFrame>(null);
  const visit = useRef<Visit | undefined>(undefined);
  const [focused, setFocused] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const remove = async (): Promise<void> => {
    setLeaving(true);
    // Merely closing the frame would leave its seat held.
    await visit.current?.client.leave();
    props.onRemove();
  };
  const applyLag = (): void => {
    for (const [, key] of DELAYS) if (visit.current) visit.current.lag[key] = player[key];
  };
  useEffect(applyLag, [player]);
  useLayoutEffect(() => {
    const element = frame.current as PaneFrame;
    element.onLeave = remove;
    element.onVisit = (begun) => {
      visit.current = begun;
      applyLag();
      const inner = element.contentWindow as Window;
      inner.addEventListener("keydown", switchPlayer);
      for (const type of ["focus", "blur"])
        inner.addEventListener(type, () => setFocused(type === "focus"));
      if (document.activeElement === document.body) inner.focus();
      setFocused(inner.document.hasFocus());
      begun.status.subscribe(({ state }) => state !== "connecting" && props.onAnswered());
    };
  });
  const debug = new URLSearchParams(location.search).has("debug") ? "?debug" : "";
  return (
    <section aria-label={name} aria-current={focused} aria-busy={leaving}>
      <header>
        <h2>{name}</h2>
        {DELAYS.map(([label, key]) => (
          <label key={key}>
            {label}
            <input
              type="number"
              min={0}
              max={MAX_LAG_MS}
              step={10}
              defaultValue={player[key]}
              onInput={(e) => onChange({ ...player, [key]: delayMs(e.currentTarget.value) })}
              onBlur={(e) => {
                e.currentTarget.valueAsNumber = player[key];
              }}
            />
            ms
          </label>
        ))}
        <button type="button" onClick={remove}>
          Remove
        </button>
      </header>
      <iframe ref={frame} name={name} title={name} src={`${SERVER}/dev/${code}${debug}`} />
    </section>
  );
}
