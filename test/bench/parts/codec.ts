import { running, runningGalaxy } from "../matches/index.ts";
import { compare } from "../rivals/compare.ts";

function rows(title, { oursMs, writeMs, encodeMs, oursClientMs, theirsClientMs }, atLeast) {
  const row = (name, value, unit = "ms/s", target = {}) => ({
    name: `${title}: ${name}`,
    value,
    unit,
    ...target,
  });
  return [
    row("server, Edgecade", oursMs),
    row("server, Colyseus", writeMs + encodeMs),
    row("of which tracking writes and views", writeMs),
    row("Colyseus over Edgecade", (writeMs + encodeMs) / oursMs, "times", { atLeast }),
    row("one client, Edgecade, `move` included", oursClientMs),
    row("one client, Colyseus", theirsClientMs),
  ];
}

export default function () {
  return [
    // Long enough for both codecs to have been compiled.
    ...rows("Arena, 8 players", compare(running("arena"), { warmUp: 60, seconds: 60 }), 1),
    ...rows("galaxy, 200 viewers", compare(runningGalaxy(), { warmUp: 4, seconds: 9 }), 3),
  ];
}
