import { titled } from "../live/figures.ts";
import { MATCHES, running, runningGalaxy } from "../matches/index.ts";
import { compare } from "../rivals/compare.ts";
import { perSecond, UNITS } from "../wire.ts";

const BUDGETS = { arena: 700, soccer: 1000, platformer: 700, galaxy: 2000 };

export default function () {
  return [...Object.keys(MATCHES), "galaxy"].flatMap((game) => {
    const [match, seconds] = game === "galaxy" ? [runningGalaxy(), 9] : [running(game), 30];
    const { sockets } = compare(match, { warmUp: 2, seconds, json: true });
    const figures = (codec) => perSecond(sockets[codec], seconds);
    const [ours, theirs, json] = ["Edgecade", "Colyseus", "JSON"].map(figures);
    const rows = (codec, values, targets = {}) =>
      titled(
        `${game}, ${codec}`,
        UNITS.map(([name, unit]) => [name, values[name], unit, targets[name]]),
      );
    const ratio = (name, target) => [name, theirs[name] / ours[name], "times", target];
    return [
      ...rows("Edgecade", ours, { "payload down": { atMost: BUDGETS[game] } }),
      ...rows("Colyseus", theirs),
      ...rows("JSON", json),
      ...titled(`${game}, Colyseus over Edgecade`, [
        ratio("payload down", { atLeast: game === "arena" ? 4 : 3 }),
        ...["payload up", "wire down", "wire up", "wire both ways"].map((name) => ratio(name)),
      ]),
    ];
  });
}
