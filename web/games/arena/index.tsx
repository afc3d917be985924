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
  Hud,
  Picks,
});
