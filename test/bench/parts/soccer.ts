import { soccerMatch } from "../matches/soccer.ts";
import { traffic } from "../traffic.ts";

const SECONDS = 60;

export default function () {
  const room = soccerMatch();
  const [{ events }] = room.players;
  events.length = 0;
  const { bytesDown, messagesDown, bytesUp, messagesUp } = traffic(room, SECONDS);
  const perMinute = (event) => (events.filter(({ name }) => name === event).length * 60) / SECONDS;
  return [
    { name: "payload down, per player", value: bytesDown, unit: "B/s", atMost: 1000 },
    { name: "messages down, per player", value: messagesDown, unit: "/s" },
    { name: "payload up, per player", value: bytesUp, unit: "B/s" },
    { name: "messages up, per player", value: messagesUp, unit: "/s", atMost: 10 },
    { name: "kicks that a player sees", value: perMinute("kick"), unit: "/min", atLeast: 10 },
    { name: "steals that a player sees", value: perMinute("steal"), unit: "/min" },
    { name: "goals", value: perMinute("goal"), unit: "/min" },
  ];
}
