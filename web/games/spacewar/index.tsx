import type { JSX } from "preact";
import { SLOTS } from "../../../src/games/spacewar/config.ts";
import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import { spacewar } from "../../../src/games/spacewar/index.ts";
import { lasted } from "../../../src/games/spacewar/ships.ts";
import { ammoIn, weaponIn } from "../../../src/games/spacewar/weapons.ts";
import { Choices, defineView, INK, type PanelProps } from "../../kit/index.ts";
import { SHIELD } from "./art.ts";
import { painter } from "./painter.ts";
import { sounds } from "./sounds.ts";

interface GaugeProps {
  readonly name: string;
  readonly value: number;
  readonly most: number;
  readonly colour: string;
}

function Gauge({ name, value, most, colour }: GaugeProps): JSX.Element {
  const percent = (100 * value) / most;
  const bar = `linear-gradient(90deg, ${colour} ${percent}%, ${INK.line} 0) bottom / 100% 3px no-repeat`;
  return (
    <div
      style={{ display: "flex", justifyContent: "space-between", height: "25px", background: bar }}
    >
      {name} <b>{Math.floor(value)}</b>
    </div>
  );
}

function Hud({ scene: { you, config, tick } }: PanelProps<SpaceWar>): JSX.Element | null {
  if (!you) return null;
  const { shield } = config.ships[you.model];
  return (
    <section
      class="panel"
      aria-label="Your ship"
      style={{
        width: "140px",
        boxSizing: "border-box",
        fontSize: "14px",
        background: `${INK.panel}90`,
      }}
    >
      <Gauge name="Shield" value={you.shield} most={shield} colour={SHIELD} />
      {SLOTS.map((slot) => {
        const { name, ammo } = weaponIn(slot, you, config);
        const value = ammoIn(slot, you, config, tick);
        return <Gauge key={slot} name={name} value={value} most={ammo} colour={INK.you} />;
      })}
    </section>
  );
}

function Picks({ scene: { config, seat }, command }: PanelProps<SpaceWar>): JSX.Element {
  const options = Object.entries(config.ships).map(([model, { name, topSpeed, shield }]) => {
    const arms = SLOTS.map((slot) => weaponIn(slot, { model }, config).name.toLowerCase());
    return { id: model, name, note: `Speed ${topSpeed}, shield ${shield}, ${arms.join(" and ")}` };
  });
  const pick = (model: string): void => command("pick", { model });
  return <Choices label="Ship" options={options} chosen={seat?.model} onChoose={pick} />;
}

export default defineView({
  game: spacewar,
  controls: [
    {
      type: "axis",
      label: "Turn",
      field: "turn",
      less: ["ArrowLeft", "KeyA"],
      more: ["ArrowRight", "KeyD"],
    },
    { type: "button", label: "Thrust", field: "thrust", keys: ["ArrowUp", "KeyW"] },
    { type: "button", label: "Fire", field: "primary", keys: ["Space"] },
    { type: "button", label: "Special", field: "secondary", keys: ["KeyC"] },
  ],
  painter,
  sounds,
  Hud,
  Picks,
  standings: {
    order: (a, b) => lasted(b) - lasted(a) || b.score - a.score,
    figure: ({ score, outAt }, { level }) =>
      level.endless
        ? `${score}`
        : `${outAt === 0 ? "" : "out · "}${score} ${score === 1 ? "kill" : "kills"}`,
    headline({ seats }) {
      const survivor = seats.find(({ outAt }) => outAt === 0);
      return survivor ? `${survivor.name} wins` : "Nobody survived";
    },
  },
});
