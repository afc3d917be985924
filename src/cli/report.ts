import type { Arrival, Runner } from "./runner.ts";
import { plain } from "./terminal.ts";

export interface Spread {
  readonly median: number;
  readonly p99: number;
  readonly max: number;
}

export interface LoadReport {
  readonly seconds: number;
  readonly joins: {
    readonly asked: number;
    readonly seated: number;
    readonly watching: number;
    readonly ms: Spread;
  };
  readonly failures: {
    readonly joins: number;
    readonly drops: number;
    readonly mismatches: number;
    readonly reasons: readonly string[];
  };
  readonly ticksPerSecond: {
    readonly nominal: number;
    readonly mean: number;
    readonly slowest: number;
  };
  /** How much later or sooner than its tick says each frame came after the last. */
  readonly frameLatenessMs: Spread;
  /** Between frames. A room skips those that would be empty, so a long gap need not be a fault. */
  readonly frameGapMs: Spread;
  readonly roundTripMs: Spread;
  readonly perPlayer: Record<"bytesDown" | "messagesDown" | "bytesUp" | "messagesUp", number>;
}

export function report(
  runners: readonly Runner[],
  before: number[][],
  seconds: number,
  reasons: Set<string>,
): LoadReport {
  const clients = runners.flatMap(({ client }) => client ?? []);
  const joined = runners.filter(({ client }) => client);
  const nominal = clients[0]?.play?.ruleset.tickRate ?? 0;
  const steps = joined.flatMap(({ arrivals }) =>
    arrivals
      .slice(1)
      .map(({ at, tick }, i) => ({ ms: at - arrivals[i].at, ticks: tick - arrivals[i].tick })),
  );
  const rates = joined.map(({ arrivals }) => tickRate(arrivals));
  const ended = clients.flatMap(({ status }) => (status.state === "ended" ? [status.reason] : []));
  const [bytesDown, messagesDown, bytesUp, messagesUp] = [0, 1, 2, 3].map(
    (i) =>
      sum(runners.map((runner, r) => runner.traffic()[i] - before[r][i])) /
      seconds /
      (joined.length || 1),
  );
  const seated = clients.filter(({ play }) => play?.seatId).length;
  return {
    seconds,
    joins: {
      asked: runners.length,
      seated,
      watching: clients.length - seated,
      ms: spread(joined.map((r) => r.joinMs)),
    },
    failures: {
      joins: runners.length - joined.length,
      drops: sum(joined.map(({ sockets }) => sockets - 1)) + ended.length,
      mismatches: sum(clients.map(({ mismatches }) => mismatches)),
      reasons: [...new Set([...reasons, ...ended])],
    },
    ticksPerSecond: {
      nominal,
      mean: sum(rates) / (rates.length || 1),
      slowest: rates.length ? Math.min(...rates) : 0,
    },
    frameLatenessMs: spread(steps.map(({ ms, ticks }) => Math.abs(ms - (ticks * 1000) / nominal))),
    frameGapMs: spread(steps.map(({ ms }) => ms)),
    roundTripMs: spread(clients.map(({ play }) => play?.clocks.roundTripMs ?? 0)),
    perPlayer: { bytesDown, messagesDown, bytesUp, messagesUp },
  };
}

/** The slope of tick against time by least squares, so that one late frame at either end does not count. */
function tickRate(arrivals: readonly Arrival[]): number {
  if (arrivals.length < 2) return 0;
  const meanAt = sum(arrivals.map(({ at }) => at)) / arrivals.length;
  const rise = sum(arrivals.map(({ at, tick }) => (at - meanAt) * tick));
  return (1000 * rise) / sum(arrivals.map(({ at }) => (at - meanAt) ** 2));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function spread(values: readonly number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  const at = (share: number): number => sorted[Math.round(share * (sorted.length - 1))] ?? 0;
  return { median: at(0.5), p99: at(0.99), max: at(1) };
}

export function describe({
  joins,
  failures,
  ticksPerSecond: ticks,
  perPlayer,
  ...rest
}: LoadReport): string {
  const ms = ({ median, p99, max }: Spread): string =>
    `median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)}, max ${max.toFixed(1)}`;
  return [
    `joins       ${joins.seated} seated and ${joins.watching} watching, of ${joins.asked}; ${ms(joins.ms)}`,
    `failures    ${failures.joins} joins, ${failures.drops} drops, ${failures.mismatches} checksums`,
    ...failures.reasons.map((reason) => `            ${plain(reason)}`),
    `tick rate   ${ticks.mean.toFixed(2)} a second of ${ticks.nominal}; slowest ${ticks.slowest.toFixed(2)}`,
    `frame gaps  ${ms(rest.frameGapMs)}`,
    `off time    ${ms(rest.frameLatenessMs)}`,
    `round trip  ${ms(rest.roundTripMs)}`,
    `down        ${perPlayer.bytesDown.toFixed(0)} B/s in ${perPlayer.messagesDown.toFixed(1)} messages, per player`,
    `up          ${perPlayer.bytesUp.toFixed(0)} B/s in ${perPlayer.messagesUp.toFixed(1)} messages, per player`,
  ].join("\n");
}
