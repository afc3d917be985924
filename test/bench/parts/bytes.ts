import { MATCHES, running, runningGalaxy } from "../matches/index.ts";
import { compare } from "../rivals/compare.ts";

const BUDGETS = { arena: 700, soccer: 1000, platformer: 700, galaxy: 2000 };

export default function () {
  return [...Object.keys(MATCHES), "galaxy"].flatMap((game) => {
    const [match, seconds] = game === "galaxy" ? [runningGalaxy(), 8] : [running(game), 30];
    const { ours, oursFraming, theirs, theirsFraming, json } = compare(match, {
      warmUp: 2,
      seconds,
      json: true,
    });
    const row = (name, value, unit = "B/s", target = {}) => ({
      name: `${game}: ${name}`,
      value,
      unit,
      ...target,
    });
    return [
      row("Edgecade", ours, "B/s", { atMost: BUDGETS[game] }),
      row("Colyseus", theirs),
      row("JSON", json),
      row("Colyseus over Edgecade", theirs / ours, "times", { atLeast: game === "arena" ? 4 : 3 }),
      row("Edgecade with WebSocket framing", ours + oursFraming),
      row("Colyseus with WebSocket framing", theirs + theirsFraming),
    ];
  });
}
