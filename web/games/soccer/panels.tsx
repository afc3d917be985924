import type { JSX } from "preact";
import type { Soccer } from "../../../src/games/soccer/fields.ts";
import { TEAMS } from "../../../src/games/soccer/pitch.ts";
import { Choices, type PanelProps, preference, type Scene } from "../../kit/index.ts";
import { CAMERAS } from "./camera.ts";
import { STRIPS } from "./figures.ts";

export const cameraMode = preference("soccer.camera", CAMERAS);

const CAMERA_CARDS = [
  { id: "turning", name: "Turns with you", note: "Up is the way you face" },
  { id: "fixed", name: "Fixed", note: "You run the way you press" },
] as const;

function clock({ globals: { endsAt, kickOffAt }, tick, tickRate, config }: Scene<Soccer>): string {
  const left = endsAt === 0 ? config.matchSeconds : (endsAt - Math.max(tick, kickOffAt)) / tickRate;
  const seconds = Math.max(0, Math.ceil(left));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function Hud({ scene }: PanelProps<Soccer>): JSX.Element {
  const { red, blue } = scene.globals;
  const { seat } = scene;
  return (
    <section class="panel" aria-label="Score" style={{ textAlign: "center" }}>
      <p>
        <span style={{ color: STRIPS.red.text }}>{STRIPS.red.name}</span>{" "}
        <b style={{ fontSize: "1.4em" }}>
          {red}–{blue}
        </b>{" "}
        <span style={{ color: STRIPS.blue.text }}>{STRIPS.blue.name}</span>
      </p>
      <p role="timer" aria-label="Time left">
        {clock(scene)}
      </p>
      <p role="status" style={{ maxWidth: "13em" }}>
        {seat &&
          scene.tick < seat.overruledUntil &&
          `To keep the teams even, you play for ${STRIPS[seat.team].name}.`}
      </p>
    </section>
  );
}

export function Picks({ scene: { seat, seats, phase }, command }: PanelProps<Soccer>): JSX.Element {
  const teams = TEAMS.map((id) => {
    const count = seats.filter(({ team }) => team === id).length;
    const { name, pattern } = STRIPS[id];
    return { id, name, note: `${count} ${count === 1 ? "player" : "players"}, ${pattern} shirts` };
  });
  return (
    <>
      <Choices
        label={phase === "waiting" ? "Team" : "Team, from the next kick-off"}
        options={teams}
        chosen={seat?.pick}
        onChoose={(team) => command("pick", { team })}
      />
      <Choices
        label="Camera"
        options={CAMERA_CARDS}
        chosen={cameraMode.value}
        onChoose={cameraMode.choose}
      />
    </>
  );
}
