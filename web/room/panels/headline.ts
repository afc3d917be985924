import type { Scene } from "../../../src/client/scene/scene.ts";
import type { GameView } from "../../kit/view.ts";
import { atFinish, ranked } from "./standings.ts";

/** More winners than this are not all named. */
const NAMED = 3;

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
