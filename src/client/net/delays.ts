const MIN_SAMPLES = 16;
const MAX_SAMPLES = 64;
const WINDOW_MS = 5000;
/** A sample this far from the median may be a stall, which `bound` should not try to cover. */
const OUTLIER_MS = 70;
/** If every sample is an outlier for this long, the route has changed: older ones are dropped. */
const SHIFT_MS = 700;
const MARGIN_MS = 8;
/** On a connection that needs more margin, an occasional correction is better than more lag. */
const MAX_MARGIN_MS = 200;
/** Added to the margin, divided by the number of samples: few samples understate the worst case. */
const DOUBT_MS = 90;

interface Sample {
  readonly ms: number;
  readonly at: number;
}

/**
 * Statistics of recent delays in one direction, in ms. Each includes the unknown offset between the
 * client's clock and the room's, which cancels out when the two directions are added.
 */
export class Delays {
  typical = 0;
  /** The slowest less the fastest, leaving out stalls. */
  spread = 0;
  /** A delay that the next message is very unlikely to exceed. */
  bound = 0;
  #samples: Sample[] = [];
  #outliers: Sample[] = [];
  #tolerance = Infinity;

  get count(): number {
    return this.#samples.length;
  }

  add(ms: number, at: number): void {
    const sample = { ms, at };
    if (Math.abs(ms - this.typical) > this.#tolerance) this.#outliers.push(sample);
    else this.#outliers = [];
    const samples = this.#samples;
    samples.push(sample);
    while (
      samples.length > MAX_SAMPLES ||
      (samples.length > MIN_SAMPLES && at - samples[0].at > WINDOW_MS)
    ) {
      samples.shift();
    }
    if (this.#outliers.length > 0 && at - this.#outliers[0].at >= SHIFT_MS) {
      this.#samples = this.#outliers;
      this.#outliers = [];
    }
    this.#summarise();
  }

  #summarise(): void {
    const sorted = this.#samples.map(({ ms }) => ms).sort((a, b) => a - b);
    const quantile = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))];
    this.typical = quantile(0.5);
    // Jitter is measured on the faster half of the samples, which a stall cannot distort.
    this.#tolerance = Math.max(OUTLIER_MS, 6 * (this.typical - quantile(0.25)));
    const usual = sorted.filter((ms) => Math.abs(ms - this.typical) <= this.#tolerance);
    const slowest = usual[usual.length - 1];
    this.spread = slowest - usual[0];
    const bound = slowest + this.spread / 4 + MARGIN_MS + DOUBT_MS / usual.length;
    this.bound = Math.min(bound, this.typical + MAX_MARGIN_MS);
  }
}
