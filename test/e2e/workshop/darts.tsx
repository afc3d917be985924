import { useEffect, useState } from "preact/hooks";
import { defineView, disc, IJKL, seatColour } from "../../../web/kit/index.ts";
import { darts } from "./games.ts";

function Hud({ scene, command }) {
  const [said, setSaid] = useState("");
  const [heard, setHeard] = useState([]);
  useEffect(() => {
    for (const { values } of scene.events) setHeard((before) => [...before, values.count]);
  }, [scene]);
  const ring = async () => setSaid((await command("ring", { peals: 20 })).reason ?? "Done.");
  return (
    <div class="panel">
      <button type="button" onClick={ring}>
        Ring
      </button>
      {/* biome-ignore lint/a11y: authors do make things clickable like this. */}
      <span onClick={() => setSaid("Plain.")}>Plain</span>
      <p id="said">{said}</p>
      <p id="heard">{heard.join(" ")}</p>
      <p id="empty">Just words</p>
    </div>
  );
}

const aiming = location.search.includes("aim");

export default defineView({
  game: darts,
  controls: [
    { type: "axis", label: "Walk", field: "walk", less: ["KeyA"], more: ["KeyD"] },
    aiming
      ? { type: "aim", label: "Aim", angle: "aim", fire: "fire", keys: IJKL, hover: true }
      : { type: "pointer", label: "Throw", x: "x", y: "y", pressed: "down" },
  ],
  onPress(place, { scene }) {
    window.pressed = [Math.round(place.x), Math.round(place.y), scene.phase];
  },
  painter: () => ({
    camera: ({ you }) => ({ x: you?.x ?? 0, y: 150, width: 600, height: 400, rotation: 0.2 }),
    draw(ctx, scene, frame) {
      ctx.fillStyle = "#171b33";
      ctx.fillRect(0, 0, 400, 300);
      for (const it of scene.entities)
        disc(ctx, it, it.kind === "dart" ? 3 : 12, seatColour(it.owner, scene.seat));
      if (frame.pointer) disc(ctx, frame.pointer, 2, "white");
    },
  }),
  Hud,
});
