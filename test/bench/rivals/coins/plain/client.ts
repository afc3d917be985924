import { Client, Predict } from "@colyseus/sdk";
import { type Pair, State } from "../game.ts";

export async function join(origin: string) {
  const room = await new Client(origin).joinOrCreate<State>("coins", {}, State);
  const predict = Predict.get(room, { mode: "lerp", delay: 100 });
  predict.attachAll("runners", { fields: ["x", "y"] });
  let sent = { x: 0, y: 0 };
  const frame = (now: number, { x, y }: Pair) => {
    predict.tick(now);
    if (x !== sent.x || y !== sent.y) room.sendBytes(0, Uint8Array.of(x + 1, y + 1));
    sent = { x, y };
  };
  return { room, predict, frame };
}
