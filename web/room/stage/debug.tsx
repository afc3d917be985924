import "./debug.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Visit } from "../visit.ts";
import { useSceneProbe, type Watched } from "./probe.ts";

const HISTORY_SECONDS = 60;
const OUTLINE_PX = 22;

/** Where the room's latest frame put each entity. */
function outline({ client }: Visit, stage: Watched): void {
  const [ctx, frame] = [stage.overlay?.(), stage.frame];
  if (!ctx || !frame || !client.play) return;
  ctx.lineWidth = 1;
  ctx.strokeStyle = "#ff00ff";
  for (const row of client.play.confirmed.rows()) {
    const { x, y } = frame.toScreen(row);
    if (row.kind.positioned)
      ctx.strokeRect(x - OUTLINE_PX / 2, y - OUTLINE_PX / 2, OUTLINE_PX, OUTLINE_PX);
  }
}

/** The net graph, and `window.edgecade`. */
export default function Debug({ visit, stage }: { visit: Visit; stage: Watched }): JSX.Element {
  const [lines, setLines] = useState<[string, string][]>([]);
  const [history, setHistory] = useState<number[]>([]);
  const outlined = useRef(false);
  const { client, lag } = visit;
  const countFrame = useSceneProbe(stage);

  useEffect(() => {
    const frameMs: number[] = [];
    stage.afterFrame = (scriptMs) => {
      frameMs.push(scriptMs);
      countFrame();
      if (outlined.current) outline(visit, stage);
    };
    const { up, down } = client.connection;
    let last = { up: { ...up }, down: { ...down } };
    const timer = setInterval(() => {
      const { roundTripMs = 0, jitterMs = 0, marginMs = 0 } = client.play?.clocks ?? {};
      const bytesDown = down.bytes - last.down.bytes;
      const frames = frameMs.splice(0).sort((a, b) => a - b);
      setLines([
        ["round trip", `${roundTripMs.toFixed(0)} ms`],
        ["jitter", `± ${jitterMs.toFixed(0)} ms`],
        ["down", `${bytesDown} B/s, ${down.messages - last.down.messages} msg/s`],
        ["up", `${up.bytes - last.up.bytes} B/s, ${up.messages - last.up.messages} msg/s`],
        ["input margin", `${marginMs.toFixed(0)} ms`],
        ["corrections", `${visit.corrections}`],
        ["frame", `${(frames[frames.length >> 1] ?? 0).toFixed(1)} ms, ${frames.length} /s`],
      ]);
      setHistory((earlier) => [...earlier.slice(1 - HISTORY_SECONDS), bytesDown]);
      last = { up: { ...up }, down: { ...down } };
    }, 1000);
    return () => {
      clearInterval(timer);
      stage.afterFrame = undefined;
    };
  }, [visit, client, stage, countFrame]);

  const peak = Math.max(500, ...history);
  return (
    <aside class="panel net-graph" aria-label="Net graph">
      <svg
        viewBox={`0 0 ${HISTORY_SECONDS} 20`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Bytes down"
      >
        <path d={history.map((bytes, i) => `M${i + 0.5} 20v${(-20 * bytes) / peak}`).join("")} />
      </svg>
      <dl>
        {lines.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <label>
        added lag, {lag.roundTripMs} ms
        <input
          type="range"
          max={600}
          step={50}
          defaultValue={lag.roundTripMs}
          onChange={({ currentTarget }) => {
            lag.roundTripMs = currentTarget.valueAsNumber;
            currentTarget.blur();
          }}
        />
      </label>
      <label>
        outline the server
        <input
          type="checkbox"
          onChange={({ currentTarget }) => {
            outlined.current = currentTarget.checked;
            currentTarget.blur();
          }}
        />
      </label>
      <button type="button" onClick={() => client.connection.drop()}>
        Drop the connection
      </button>
    </aside>
  );
}
