// Draws cost against room size: `npm run -s bench -- cost --json | npx tsx scripts/plot.ts [FILE]`.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";

interface Point {
  readonly series: string;
  readonly players: number;
  /** Dollars a room-hour. */
  readonly value: number;
}

interface Axis {
  readonly marks: readonly number[];
  at(value: number): number;
}

const [WIDTH, HEIGHT] = [720, 420];
const PLOT = { left: 70, right: 690, top: 80, bottom: 365 };
/** Told apart with any kind of colour vision. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];

function readPoints(input: string): Point[] {
  // Without -s, npm prints its own lines first.
  const json = input.slice(Math.max(0, input.indexOf("{")));
  try {
    const points = (JSON.parse(json).cost as Point[]).filter(({ series }) => series);
    if (points.length > 0 && points.every(({ value, players }) => value > 0 && players > 0))
      return points;
  } catch {
    // Reported below, in the same words as any other input that has no costs in it.
  }
  console.error("Expected the output of `npm run bench -- cost --json` on standard input.");
  process.exit(2);
}

/** Logarithmic, marked at 1, 2 and 5, from the mark below the values to the one above. */
function axis(values: readonly number[], from: number, to: number): Axis {
  const all = Array.from({ length: 36 }, (_, i) =>
    Number(`${[1, 2, 5][i % 3]}e${Math.floor(i / 3) - 6}`),
  );
  const first = all.findLastIndex((mark) => mark <= Math.min(...values));
  const last = all.findIndex((mark, i) => i > first && mark >= Math.max(...values));
  const share = (value: number): number =>
    Math.log(value / all[first]) / Math.log(all[last] / all[first]);
  return {
    marks: all.slice(first, last + 1),
    at: (value) => Math.round(from + share(value) * (to - from)),
  };
}

function label(x: number, y: number, words: string, anchor = "middle", more = ""): string {
  const safe = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x}" y="${y}" text-anchor="${anchor}"${more}>${safe}</text>`;
}

function draw(points: readonly Point[]): string {
  const { left, right, top, bottom } = PLOT;
  const x = axis(
    points.map(({ players }) => players),
    left,
    right,
  );
  const y = axis(
    points.map(({ value }) => value),
    bottom,
    top,
  );
  const rule = (path: string): string => `<path d="${path}" stroke="#e2e2e2"/>`;
  const lines = [...new Set(points.map(({ series }) => series))].flatMap((name, i) => {
    const colour = COLOURS[i % COLOURS.length];
    const own = points.filter(({ series }) => series === name);
    const places = own.map(({ players, value }) => [x.at(players), y.at(value)]);
    const dot = ([cx, cy]: number[]): string =>
      `<circle cx="${cx}" cy="${cy}" r="4" fill="${colour}"/>`;
    return [
      `<polyline points="${places.join(" ")}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...places.map(dot),
      dot([left + 4 + i * 205, 52]),
      label(left + 14 + i * 205, 56, name, "start"),
    ];
  });
  const title = "Cost of a room-hour at list prices";
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#222">`,
    `<title>${title}, against the number of players</title>`,
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    label(left, 28, title, "start", ' font-size="16" font-weight="600"'),
    ...x.marks.flatMap((mark) => [
      rule(`M${x.at(mark)} ${top}V${bottom}`),
      label(x.at(mark), bottom + 20, `${mark}`),
    ]),
    ...y.marks.flatMap((mark) => [
      rule(`M${left} ${y.at(mark)}H${right}`),
      label(left - 10, y.at(mark) + 4, `$${mark < 0.01 ? mark : mark.toFixed(2)}`, "end"),
    ]),
    label((left + right) / 2, HEIGHT - 12, "Players in the room (both axes are logarithmic)"),
    ...lines,
    "</svg>\n",
  ].join("\n");
}

const svg = draw(readPoints(await text(process.stdin)));
const file = process.argv[2] ?? join(import.meta.dirname, "../docs/images/cost.svg");
mkdirSync(dirname(file), { recursive: true });
writeFileSync(file, svg);
