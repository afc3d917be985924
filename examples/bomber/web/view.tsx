import { defineView, INK, type PanelProps, WASD_OR_ARROWS } from "edgecade/draw";
import type { JSX } from "preact";
import { type Bomber, POWERS } from "../src/fields.ts";
import { byMerit, game, ROUNDS } from "../src/game.ts";
import { HURRY_TICKS } from "../src/maze.ts";
import { garden, painter, powers } from "./painter.ts";
import powersUrl from "./powers.png";

const ICON_PX = 20;
const POWER_NAMES = { bombs: "Bombs", reach: "Reach", boots: "Boots" };

function Hud({ scene }: PanelProps<Bomber>): JSX.Element | null {
  const { phase, phaseStart, tick, tickRate, round, you } = scene;
  if (phase !== "countdown" && phase !== "playing") return null;
  const played = phase === "playing" ? tick - phaseStart : 0;
  const seconds = Math.ceil((HURRY_TICKS - played) / tickRate);
  return (
    <div class="panel" style={{ display: "grid", gap: "4px", fontVariantNumeric: "tabular-nums" }}>
      <span>
        Round {round}/{ROUNDS} ·{" "}
        <b style={{ color: seconds > 10 ? INK.text : INK.danger }}>
          {seconds > 0 ? `${seconds} s` : "Hurry!"}
        </b>
      </span>
      {you && (
        <span style={{ display: "flex", alignItems: "center", gap: "4px" }}>
          {POWERS.map((power, i) => (
            <>
              <img
                src={powersUrl}
                alt={POWER_NAMES[power]}
                width={ICON_PX}
                height={ICON_PX}
                style={{ objectFit: "cover", objectPosition: `${-i * ICON_PX}px` }}
              />
              <b>{you[power]}</b>
            </>
          ))}
        </span>
      )}
    </div>
  );
}

function tune(notes: readonly number[], beatMs: number) {
  return notes.map((hz, i) => ({
    wave: "triangle" as const,
    hz,
    ms: beatMs * 1.6,
    afterMs: i * beatMs,
  }));
}

export default defineView({
  game,
  controls: [
    { type: "direction", label: "Move", x: "x", y: "y", keys: WASD_OR_ARROWS },
    { type: "button", label: "Bomb", field: "drop", keys: ["Space"] },
  ],
  assets: [garden, powers],
  painter,
  Hud,
  standings: {
    order: byMerit,
    figure: ({ score, knockouts }) => `${"★".repeat(score)} ${knockouts} KO`.trim(),
  },
  sounds: {
    shots: { bomb: [{ wave: "sine", hz: 260, toHz: 110, ms: 110 }] },
    events: {
      blast: [
        { wave: "noise", hz: 1400, toHz: 90, ms: 520, volume: 0.7 },
        { wave: "sine", hz: 110, toHz: 35, ms: 380, volume: 0.8 },
      ],
      collected: tune([659, 880, 1319], 55),
      out: [{ wave: "square", hz: 620, toHz: 70, ms: 560, volume: 0.3 }],
      hurry: tune([988, 740, 988, 740, 988], 110),
      judged: tune([523, 659, 784], 120),
    },
  },
});
