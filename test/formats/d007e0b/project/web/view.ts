import { defineView, disc, seatColour, WASD_OR_ARROWS } from "edgecade/draw";
import { game } from "../src/game.ts";

export default defineView({
  game,
  controls: [{ type: "direction", label: "Move", x: "x", y: "y", keys: WASD_OR_ARROWS }],
  painter: () => ({
    camera: () => ({ x: 400, y: 300, width: 832, height: 632 }),
    draw(ctx, scene) {
      ctx.fillStyle = "#171b33";
      ctx.fillRect(-16, -16, 832, 632);
      for (const coin of scene.all("coin")) disc(ctx, coin, 8, "white");
      for (const runner of scene.all("runner")) {
        disc(ctx, runner, 16, seatColour(runner.owner, scene.seat));
      }
    },
  }),
});
