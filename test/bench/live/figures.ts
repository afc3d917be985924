/** BENCH_QUICK=1 shrinks the parts that run on workerd to a check that they work. */
export const QUICK = process.env.BENCH_QUICK === "1";

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Not a number if there are no values, so that a target is missed when nothing was measured. */
export function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? Number.NaN;
}

export const median = (values) => quantile(values, 0.5);

export const percent = (values, test) => (100 * values.filter(test).length) / values.length;

/** Makes rows of `[name, value, unit, more?]`. A quick run is not what the targets are about. */
export function titled(title, lines) {
  return lines.map(([name, value, unit, more]) => ({
    name: `${title}: ${name}`,
    value,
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
