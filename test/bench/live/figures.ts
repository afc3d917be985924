/** BENCH_QUICK=1 shrinks the parts that run on workerd to a check that they work. */
export const QUICK = process.env.BENCH_QUICK === "1";

/** A headline figure comes from this many runs, each this long. */
export const RUNS = QUICK ? 2 : 3;
export const RUN_SECONDS = QUICK ? 2 : 60;

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Not a number if there are no values, so that a target is missed when nothing was measured. */
export function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? Number.NaN;
}

export const median = (values) => quantile(values, 0.5);

export const percent = (values, test) => (100 * values.filter(test).length) / values.length;

/** What `trial(index)` returns, for one run after another. */
export async function repeated(trial, count = RUNS) {
  const runs = [];
  while (runs.length < count) runs.push(await trial(runs.length));
  return runs;
}

/** The part of a row that tells of several runs. A target is judged by their median. */
export function spread(runs) {
  return { value: median(runs), least: Math.min(...runs), most: Math.max(...runs), runs };
}

/**
 * Makes rows of `[name, value, unit, more?]`, where the value may be an array with one for each run.
 * A quick run is not what the targets are about.
 */
export function titled(title, lines) {
  return lines.map(([name, value, unit, more]) => ({
    name: `${title}: ${name}`,
    ...(Array.isArray(value) ? spread(value) : { value }),
    unit,
    ...more,
    ...(QUICK && { atMost: undefined, atLeast: undefined }),
  }));
}

/** One trial that overwhelms its server is a miss, and does not cost the figures of the others. */
export function attempt(name, trial) {
  return trial().catch((error) => {
    console.error(error);
    return [{ name: `${name}: failed (${error.message})`, value: 1, unit: "", atMost: 0 }];
  });
}
