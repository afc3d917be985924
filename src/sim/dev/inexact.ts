import { reportMistake, type Setting } from "../define/mistakes.ts";

/** The functions of `Math` whose last bits the language leaves to each engine. */
const INEXACT =
  "acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh".split(
    " ",
  );

let called: string | undefined;

const maths = Math as unknown as Record<string, (...values: number[]) => number>;
const SPIES = INEXACT.map((name) => {
  const real = maths[name];
  const spy = (...values: number[]): number => {
    called ??= name;
    return real(...values);
  };
  return { name, real, spy };
});

/**
 * Runs a hook that clients run too, and reports it if it calls one of those. Comparing results would
 * show nothing, since here both ends are on one engine. `Math` is as it was by the time this returns.
 */
export function watchMaths<T>(sim: Setting, hook: string, run: () => T): T {
  let result: T;
  called = undefined;
  for (const { name, spy } of SPIES) maths[name] = spy;
  try {
    result = run();
  } finally {
    for (const { name, real } of SPIES) maths[name] = real;
  }
  if (called) {
    const problem = `was called in ${hook}, but differs between browsers; use the exact maths that edgecade exports`;
    reportMistake(sim, { name: "Math" }, called, problem);
  }
  return result;
}
