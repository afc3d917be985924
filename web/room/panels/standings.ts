// What the scoreboard and the results say, from a scene and a view's `standings`.

import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Seat, Types } from "../../../src/sim/define/types.ts";
import type { GameView } from "../../kit/view.ts";

/** More winners than this are not all named. */
const NAMED = 3;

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

export function headlineOf({ view, scene }: { view: GameView; scene: Scene }): string {
  const own = view.standings?.headline?.(atFinish(scene));
  if (own !== undefined) return own;
  const { result } = scene;
  // A view with an order of its own knows better than the scores who won.
  const byView = !result || (result.placedBy === "score" && view.standings?.order);
  const winners = byView
    ? ranked(view, scene).slice(0, 1)
    : result.standings.filter(({ place }) => place === 1).map(({ seat }) => seat);
  const names = winners.map(({ name }) => name);
  if (names.length === 0) return "Nobody wins";
  if (names.length === 1) return `${names[0]} wins`;
  if (names.length === result?.standings.length) return "A draw";
  if (names.length > NAMED) return `${names[0]} and others win`;
  return `${new Intl.ListFormat("en-GB").format(names)} win`;
}
