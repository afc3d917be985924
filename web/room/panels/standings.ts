// What the scoreboard says, from a scene and a view's `standings`.

import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Seat, Types } from "../../../src/sim/define/types.ts";
import type { GameView } from "../../kit/view.ts";

/** During the results, the scene with the seats and globals that the match finished with. */
export function atFinish(scene: Scene): Scene {
  if (!scene.result) return scene;
  const { standings, seat, seated, globals } = scene.result;
  return { ...scene, seats: standings.map((standing) => standing.seat), seat, seated, globals };
}

/** Places that the rules gave come first, and then the view's order. */
export function ranked({ standings }: GameView, live: Scene): Seat<Types>[] {
  const scene = atFinish(live);
  const given = scene.result?.placedBy === "rules" ? scene.result.standings : [];
  const places = new Map(given.map(({ seat, place }) => [seat, place]));
  return [...scene.seats].sort(
    (a, b) =>
      (places.get(a) ?? 0) - (places.get(b) ?? 0) ||
      (standings?.order?.(a, b, scene) ?? b.score - a.score),
  );
}
