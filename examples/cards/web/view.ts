import { defineView } from "edgecade/draw";
import { game } from "../src/game.ts";
import { Rules } from "./rules.tsx";
import { Table } from "./table.tsx";
import { cardCount } from "./words.ts";
import "./cards.css";

export default defineView({
  game,
  Screen: Table,
  Picks: Rules,
  standings: {
    order: (a, b) => a.handSize - b.handSize,
    figure: ({ handSize }) => cardCount(handSize),
  },
  sounds: {
    events: {
      played: [{ wave: "noise", hz: 2400, toHz: 500, ms: 70, volume: 0.4 }],
      drew: [{ wave: "noise", hz: 700, toHz: 2600, ms: 120, volume: 0.2 }],
      prompted: [
        { wave: "sine", hz: 660, ms: 90, afterMs: 120, volume: 0.25 },
        { wave: "sine", hz: 880, ms: 160, afterMs: 210, volume: 0.25 },
      ],
    },
  },
});
