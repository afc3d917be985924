import { Callbacks, Client, Predict } from "@colyseus/sdk";
import { Input, move, type Pair, State } from "../game.ts";

export async function join(origin: string) {
  const room = await new Client(origin).joinOrCreate<State>("coins", {}, State);
  const input = room.input({ type: Input });
  const predict = Predict.get(room, { mode: "lerp", delay: 100 });
  predict.attachAll("runners", { fields: ["x", "y"] });
  Callbacks.get(room).onAdd("runners", (runner, id) => {
    if (id !== room.sessionId) return;
    predict.reconciler(runner, { input, fields: ["x", "y"], step: (_, me, it) => move(me, it) });
  });
  const frame = (now: number, keys: Pair) => {
    for (let steps = predict.tick(now); steps > 0; steps--) {
      Object.assign(input.data, keys);
      input.send();
    }
  };
  return { room, predict, frame };
}
