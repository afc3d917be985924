import { type SchemaType, schema, t } from "@colyseus/schema";

export const Input = schema({ x: t.int8(), y: t.int8() }, "Input");
export const Runner = schema({ x: t.uint16(), y: t.uint16(), score: t.uint16() }, "Runner");
export const Coin = schema({ x: t.uint16(), y: t.uint16() }, "Coin");
export const State = schema({ runners: t.map(Runner), coins: t.array(Coin) }, "State");
export type State = SchemaType<typeof State>;
export type Pair = { x: number; y: number };

const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);
const random = (min: number, max: number) => min + Math.floor(Math.random() * (max - min + 1));

export const spawn = () => new Runner({ x: random(100, 700), y: random(100, 500), score: 0 });

export function move(runner: Pair, input: Pair) {
  runner.x = clamp(runner.x + Math.sign(input.x) * 4, 0, 800);
  runner.y = clamp(runner.y + Math.sign(input.y) * 4, 0, 600);
}

export function rules({ runners, coins }: State) {
  for (let i = coins.length - 1; i >= 0; i--) {
    const coin = coins[i];
    let [finder, least]: [{ score: number } | undefined, number] = [undefined, 24 ** 2];
    for (const runner of runners.values()) {
      const squared = (runner.x - coin.x) ** 2 + (runner.y - coin.y) ** 2;
      if (squared <= least) [finder, least] = [runner, squared];
    }
    if (!finder) continue;
    finder.score++;
    coins.splice(i, 1);
  }
  if (coins.length < 5) coins.push(new Coin({ x: random(20, 780), y: random(20, 580) }));
}
