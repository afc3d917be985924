import type { JSX } from "preact";
import type { Platformer } from "../../../src/games/platformer/fields.ts";
import { platformer } from "../../../src/games/platformer/index.ts";
import type { Seat } from "../../../src/sim/index.ts";
import { defineView, type PanelProps, type Scene } from "../../kit/index.ts";
import { formatTime, ordinal, secondsLeft } from "./clock.ts";
import { painter } from "./painter.ts";
import { sounds } from "./sounds.ts";

const WARNING_SECONDS = 30;

function Hud({ scene }: PanelProps<Platformer>): JSX.Element | null {
  if (scene.phase !== "playing") return null;
  const { seat, globals, tickRate } = scene;
  const left = secondsLeft(scene);
  const clock = seat?.timeTicks
    ? formatTime(seat.timeTicks / tickRate, 2)
    : formatTime((scene.tick - scene.phaseStart) / tickRate);
  return (
    <p class="panel">
      {seat?.place ? <b>{ordinal(seat.place)} </b> : null}
      {clock}
      {(globals.closesAt > 0 || left <= WARNING_SECONDS) && <b> · {Math.ceil(left)} s left</b>}
    </p>
  );
}

function figure({ place, timeTicks }: Seat<Platformer>, scene: Scene<Platformer>): string {
  if (place === 0) return "";
  if (timeTicks > 0) return `${ordinal(place)} · ${formatTime(timeTicks / scene.tickRate, 2)}`;
  return scene.phase === "results" ? `${ordinal(place)} · no time` : ordinal(place);
}

function headline({ seats }: Scene<Platformer>): string {
  const winners = seats.filter(({ place, timeTicks }) => place === 1 && timeTicks > 0);
  if (winners.length > 1) return "A dead heat";
  return winners.length === 1 ? `${winners[0].name} wins` : "The race is over";
}

/** Whoever has just sat down has no place yet. */
const rankOf = ({ place }: Seat<Platformer>): number => place || Number.MAX_SAFE_INTEGER;

export default defineView({
  game: platformer,
  controls: [
    {
      type: "axis",
      label: "Run",
      field: "run",
      less: ["KeyA", "ArrowLeft"],
      more: ["KeyD", "ArrowRight"],
    },
    { type: "button", label: "Jump", field: "jump", keys: ["Space", "KeyW", "ArrowUp"] },
  ],
  painter,
  sounds,
  Hud,
  standings: { order: (a, b) => rankOf(a) - rankOf(b), figure, headline },
});
