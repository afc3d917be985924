// Darts in perspective, by a renderer of its own. It writes all that it is told into `window.told`,
// and each set-up waits for the test to settle it through `window.setUps`.

import { defineView, disc } from "../../../web/kit/index.ts";
import { leaning } from "./games.ts";

const [told, setUps] = [[], []];
Object.assign(window, { told, setUps });
const depth = (y) => 1 - y / 1000;

export default defineView({
  game: leaning,
  controls: [
    { type: "axis", label: "Walk", field: "walk", less: ["KeyA"], more: ["KeyD"] },
    { type: "pointer", label: "Throw", x: "x", y: "y", pressed: "down" },
  ],
  async renderer(canvas) {
    const number = setUps.length;
    // Null on a canvas that has had a context of any other kind.
    const ctx = canvas.getContext("bitmaprenderer");
    await new Promise((resolve, reject) => setUps.push({ resolve, reject }));
    return {
      resize: (...size) => told.push([number, !!ctx, ...size.map(Math.round)]),
      camera: () => ({
        toScreen: ({ x, y }) => ({ x: 200 + x / depth(y), y: y / depth(y) }),
        toWorld: ({ x, y }) => ({ x: (x - 200) / (1 + y / 1000), y: y / (1 + y / 1000) }),
      }),
      draw() {
        window.drawnBy = number;
      },
      overlay(over, scene, frame) {
        for (const it of scene.entities) disc(over, frame.toScreen(it), 8, "white");
      },
      dispose: () => told.push([number, "disposed"]),
    };
  },
});
