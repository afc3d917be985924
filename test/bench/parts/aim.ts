import { bulletHonesty, railHitRate } from "../../support/duel.ts";

export default function () {
  const percent = (name, share, atLeast) => ({ name, value: 100 * share, unit: "%", atLeast });
  const bad = { roundTripMs: 200, jitterMs: 30 };
  const rows = [
    percent("rail shots that hit, 200 ms", railHitRate(bad, { shots: 200 }), 95),
    percent("the same with rewind off", railHitRate(bad, { shots: 200, rewind: false })),
  ];
  for (const network of [{ roundTripMs: 100, jitterMs: 15 }, bad]) {
    const { hitsThatScore, missesThatMiss } = bulletHonesty(network, { shots: 400 });
    const target = network === bad ? undefined : 90;
    rows.push(
      percent(`bullets drawn hitting that score, ${network.roundTripMs} ms`, hitsThatScore, target),
      percent(
        `bullets drawn missing you that miss, ${network.roundTripMs} ms`,
        missesThatMiss,
        target,
      ),
    );
  }
  return rows;
}
