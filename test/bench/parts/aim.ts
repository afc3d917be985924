import { bulletHonesty, railHitRate } from "../../support/duel.ts";
import { brawl, honesty, line, MOVES, shootAt } from "../../support/shots.ts";

const SEEDS = [101, 102];
const FIGURES = [
  ["hitsThatScore", "bullets drawn hitting that score", 95],
  ["missesThatMiss", "bullets drawn missing you that miss", 95],
  ["scoresDrawnHitting", "scores drawn hitting"],
  ["hitsOnYouThatScore", "bullets drawn hitting you that score"],
  ["hitsOnOthersThatScore", "hits drawn between two others that score"],
  ["shotsThatScore", "aimed bullets that score"],
  ["hanging", "bullets that hang at the muzzle"],
];

const percent = (name, share, atLeast) => ({ name, value: 100 * share, unit: "%", atLeast });

function rowsOf(title, records) {
  const seen = honesty(records);
  return FIGURES.filter(([key]) => seen[key].of > 0).map(([key, name, atLeast]) =>
    percent(`${title}: ${name} (of ${seen[key].of})`, seen[key].share, atLeast),
  );
}

export function rail() {
  return [
    percent("rail shots that hit, 200 ms", railHitRate(line(200), { shots: 200 }), 95),
    percent("the same with rewind off", railHitRate(line(200), { shots: 200, rewind: false })),
  ];
}

export function crossing() {
  return [100, 200].flatMap((ms) => {
    const seen = bulletHonesty(line(ms), { shots: 400 });
    return FIGURES.slice(0, 2).map(([key, name, atLeast]) =>
      percent(`arena, crossing, ${ms} ms: ${name}`, seen[key], atLeast),
    );
  });
}

export function dodging() {
  const pairs = [
    [200, 200],
    [200, 20],
    [20, 200],
  ];
  return pairs.flatMap(([from, at]) => {
    const lines = { shooter: line(from), target: line(at), shots: 30 };
    const records = SEEDS.flatMap((seed) =>
      MOVES.flatMap((moves) => shootAt(moves, { ...lines, seed })),
    );
    return rowsOf(`arena, dodging, ${from} at ${at} ms`, records);
  });
}

export function brawling() {
  const lines = [200, 200, 200].map(line);
  const records = SEEDS.flatMap((seed) => brawl(lines, { seed, seconds: 60 }));
  return rowsOf("arena, brawl, 200 ms", records);
}

/** These are rows of `feel` too. */
export const bullets = () => [...crossing(), ...dodging(), ...brawling()];

export default () => [...rail(), ...bullets()];
