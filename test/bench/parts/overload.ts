// A crowded room with more work than time, under a model of Cloudflare's clock. In virtual time.

import { crowdedRoom } from "../../support/isolate.ts";

const SECONDS = 20;
/** Shares of a core. Frames can be shed, and steps cannot. */
const LOADS = [
  { steps: 0.4, frames: 0.8, atLeast: 99 },
  { steps: 0.4, frames: 1.6, atLeast: 98 },
  { steps: 1.1, frames: 0.1 },
];

export default function () {
  return LOADS.flatMap(({ atLeast, ...load }) => {
    const { speed, longestGapMs } = crowdedRoom().endure(load, SECONDS);
    const name = `steps ${Math.round(100 * load.steps)}%, frames ${Math.round(100 * load.frames)}%`;
    return [
      { name: `${name}: speed`, value: 100 * speed, unit: "%", atLeast },
      { name: `${name}: longest gap between frames`, value: longestGapMs, unit: "ms" },
    ];
  });
}
