import type { JSX } from "preact";
import type { Arena } from "../../../src/games/arena/fields.ts";
import { arena } from "../../../src/games/arena/index.ts";
import { Choices, defineView, IJKL, type PanelProps, WASD_OR_ARROWS } from "../../kit/index.ts";
import { painter } from "./painter.ts";

function Hud({ scene: { you, config } }: PanelProps<Arena>): JSX.Element | null {
  if (!you) return null;
  return (
    <p class="panel">
      <b>{config.weapons[you.weapon].name}</b> {you.ammo > 0 ? you.ammo : "∞"}
    </p>
  );
}

function Picks({ scene: { config, seat }, command }: PanelProps<Arena>): JSX.Element {
  const options = Object.entries(config.characters).map(
    ([id, { name, speedPxPerSecond, sizePx, weapon }]) => ({
      id,
      name,
      note: `Speed ${speedPxPerSecond}, size ${sizePx}, ${config.weapons[weapon].name.toLowerCase()}`,
    }),
  );
  const pick = (character: string): void => command("pick", { character });
  return <Choices label="Character" options={options} chosen={seat?.character} onChoose={pick} />;
}

export default defineView({
  game: arena,
  controls: [
    { type: "direction", label: "Move", x: "x", y: "y", keys: WASD_OR_ARROWS },
    { type: "aim", label: "Fire", angle: "aim", fire: "fire", keys: IJKL },
  ],
  painter,
  sounds: {
    shots: {
      bullet: ({ owner }, { seat }) => [
        { wave: "square", hz: 620, toHz: 180, ms: 90, volume: owner?.id === seat?.id ? 0.3 : 0.12 },
      ],
      beam: [{ wave: "sawtooth", hz: 1800, toHz: 120, ms: 260, volume: 0.4 }],
    },
    events: {
      hit: ({ subject }, { you }) =>
        subject?.id === you?.id
          ? [{ wave: "noise", hz: 900, toHz: 120, ms: 220, volume: 1 }]
          : [{ wave: "triangle", hz: 880, toHz: 1320, ms: 90 }],
      armed: [392, 523, 784].map((hz, i) => ({ wave: "triangle", hz, ms: 110, afterMs: i * 60 })),
    },
  },
  Hud,
  Picks,
});
