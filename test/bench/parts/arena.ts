import { arenaMatch } from "../matches/arena.ts";
import { traffic } from "../traffic.ts";

export default function () {
  const { bytesDown, messagesDown, bytesUp, messagesUp } = traffic(arenaMatch(), 60);
  return [
    { name: "payload down, per player", value: bytesDown, unit: "B/s", atMost: 700 },
    { name: "messages down, per player", value: messagesDown, unit: "/s" },
    { name: "payload up, per player", value: bytesUp, unit: "B/s" },
    { name: "messages up, per player", value: messagesUp, unit: "/s", atMost: 10 },
  ];
}
