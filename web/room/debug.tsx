import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Point } from "../../src/sim/maths.ts";
import type { Stage } from "./stage.ts";
import type { Visit } from "./visit.ts";

interface DrawnScene {
  you: number | null;
  entities: { id: number; kind: string; x: number; y: number }[];
}

declare global {
  interface Window {
    edgecade?: { scene(): DrawnScene };
  }
}

function drawn({ scene }: Stage): DrawnScene {
  const entities = (scene?.entities ?? []).map((entity) => {
    const { x, y } = entity as unknown as Point;
    return { id: entity.id, kind: entity.kind, x, y };
  });
  return { you: scene?.you?.id ?? null, entities };
}

const HISTORY_SECONDS = 60;

/** The net graph, and `window.edgecade`. */
export function Debug({ visit, stage }: { visit: Visit; stage: Stage }): JSX.Element {
  const [lines, setLines] = useState<[string, string][]>([]);
  const [history, setHistory] = useState<number[]>([]);

  useEffect(() => {
    window.edgecade = { scene: () => drawn(stage) };
    const { up, down } = visit.client.connection;
    let last = { up: { ...up }, down: { ...down } };
    const timer = setInterval(() => {
      const clocks = visit.client.play?.clocks;
      const bytesDown = down.bytes - last.down.bytes;
      setLines([
        ["round trip", `${clocks?.roundTripMs.toFixed(0)} ± ${clocks?.jitterMs.toFixed(0)} ms`],
        ["down", `${bytesDown} B/s, ${down.messages - last.down.messages} msg/s`],
        ["up", `${up.bytes - last.up.bytes} B/s, ${up.messages - last.up.messages} msg/s`],
        ["input margin", `${clocks?.marginMs.toFixed(0)} ms`],
        ["corrections", `${visit.corrections}`],
        ["frame", `${stage.frameMs.toFixed(1)} ms`],
      ]);
      setHistory((earlier) => [...earlier.slice(1 - HISTORY_SECONDS), bytesDown]);
      last = { up: { ...up }, down: { ...down } };
    }, 1000);
    return () => {
      clearInterval(timer);
      delete window.edgecade;
    };
  }, [visit, stage]);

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
    </aside>
  );
}
