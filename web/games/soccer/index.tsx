import { soccer } from "../../../src/games/soccer/index.ts";
import { defineView, WASD } from "../../kit/index.ts";
import { STRIPS } from "./figures.ts";
import { painter } from "./painter.ts";
import { cameraMode, Hud, Picks } from "./panels.tsx";

const peep = (afterMs: number, ms: number) =>
  [2750, 2890].map((hz) => ({ wave: "sine", hz, ms, afterMs, volume: 0.14 }) as const);

const fanfare = (notes: readonly number[]) => [
  { wave: "noise", hz: 1300, toHz: 500, ms: 2000, volume: 0.4 } as const,
  ...notes.map((hz, i) => ({ wave: "triangle", hz, ms: 320, afterMs: i * 120 }) as const),
];

export default defineView({
  game: soccer,
  controls: [
    { type: "direction", label: "Run", x: "x", y: "y", keys: WASD },
    {
      type: "axis",
      label: "Turn",
      field: "turn",
      less: ["KeyJ", "ArrowLeft"],
      more: ["KeyL", "ArrowRight"],
    },
    { type: "button", label: "Kick", field: "kick", keys: ["KeyK", "Space"] },
    { type: "button", label: "Sprint", field: "sprint", keys: ["KeyI", "ArrowUp"] },
  ],
  steer: (input) => ({ ...input, compass: cameraMode.value === "fixed" }),
  painter: () => painter(() => cameraMode.value),
  sounds: {
    events: {
      kick: [
        { wave: "sine", hz: 190, toHz: 55, ms: 130, volume: 0.9 },
        { wave: "noise", hz: 1800, toHz: 400, ms: 50, volume: 0.35 },
      ],
      trap: [{ wave: "sine", hz: 240, toHz: 150, ms: 60, volume: 0.4 }],
      steal: [{ wave: "noise", hz: 700, toHz: 2600, ms: 130, volume: 0.4 }],
      bounce: [{ wave: "triangle", hz: 130, toHz: 80, ms: 90 }],
      goal: ({ values }, { seat }) =>
        fanfare(seat && seat.team !== values.team ? [392, 330, 262] : [523, 659, 784, 1047]),
      whistle: ({ values }) =>
        values.last ? [...peep(0, 200), ...peep(280, 200), ...peep(560, 700)] : peep(0, 380),
    },
  },
  Hud,
  Picks,
  standings: {
    order: (a, b, { globals }) =>
      globals[b.team] - globals[a.team] || b.team.localeCompare(a.team) || b.score - a.score,
    figure: ({ team, score }) => `${STRIPS[team].name} · ${score}`,
    colour: ({ team }) =>
      team === "blue"
        ? `repeating-linear-gradient(90deg, ${STRIPS.blue.colour} 0 3px, #fff 3px 5px)`
        : STRIPS.red.colour,
    headline({ globals: { red, blue } }) {
      if (red === blue) return `A draw, ${red}–${blue}`;
      const { name } = STRIPS[red > blue ? "red" : "blue"];
      return `${name} wins ${Math.max(red, blue)}–${Math.min(red, blue)}`;
    },
  },
});
