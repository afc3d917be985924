import { DIRECTIONS } from "./arena.ts";

/** Takes a new direction three times a second. Unevenly, or two players could stay in step. */
export function playStarter(clock, press, random) {
  // Against absolute deadlines, so that a busy machine does not lighten the load.
  const turnAfter = (time, held) => {
    const at = time + random.between(100, 567);
    clock.after(at - clock.now(), () => {
      const turned = random.pick(DIRECTIONS.filter((direction) => direction !== held));
      press({ x: turned[0], y: turned[1] });
      turnAfter(at, turned);
    });
  };
  turnAfter(clock.now());
}
