import type { Clock } from "../base/ports.ts";

interface Timer {
  readonly at: number;
  readonly run: () => void;
}

/** What `until` throws at its limit. */
export class TimeUp extends Error {}

/** Time that passes only when told to. */
export class VirtualClock implements Clock {
  #now = 1_000_000;
  /** The next to fire is last. */
  readonly #timers: Timer[] = [];

  now(): number {
    return this.#now;
  }

  after(ms: number, run: () => void): () => void {
    const timer = { at: this.#now + Math.max(0, ms), run };
    this.#timers.splice(this.#countAfter(timer.at), 0, timer);
    return () => {
      const index = this.#timers.indexOf(timer);
      if (index >= 0) this.#timers.splice(index, 1);
    };
  }

  /** Returns a function that stops it. */
  every(ms: number, run: () => void): () => void {
    const repeat = (): void => {
      cancel = this.after(ms, repeat);
      run();
    };
    let cancel = this.after(ms, repeat);
    return () => cancel();
  }

  run(ms: number): void {
    const end = this.#now + ms;
    for (let next = this.#timers.at(-1); next && next.at <= end; next = this.#timers.at(-1)) {
      this.#timers.pop();
      this.#now = next.at;
      next.run();
    }
    this.#now = end;
  }

  /** Runs until `condition` holds, and throws if that takes longer than `limitMs`. */
  until(condition: () => unknown, limitMs = 10_000): void {
    const end = this.#now + limitMs;
    while (!condition()) {
      if (this.#now >= end) throw new TimeUp(`Still false after ${limitMs} ms: ${condition}`);
      this.run(5);
    }
  }

  /** How many timers are set for later than that. By halving, since a crowd keeps thousands. */
  #countAfter(at: number): number {
    let [low, high] = [0, this.#timers.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#timers[middle].at > at) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
