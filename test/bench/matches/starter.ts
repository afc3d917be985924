import { DIRECTIONS } from "./arena.ts";

/** Takes a new direction three times a second. Unevenly, or two players could stay in step. */
export function playStarter(clock, press, random, held) {
  clock.after(random.between(100, 567), () => {
    const turned = random.pick(DIRECTIONS.filter((direction) => direction !== held));
    press({ x: turned[0], y: turned[1] });
    playStarter(clock, press, random, turned);
  });
}
