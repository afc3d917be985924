import { mix } from "../../base/hash.ts";

export type RandomState = readonly [number, number, number, number];

const STIRS = 12;

/** Chris Doty-Humphrey's SFC32. Its 128 bits of state are too many to guess from watching a match. */
export class Random {
  #a: number;
  #b: number;
  #c: number;
  #count: number;

  constructor(state: RandomState) {
    [this.#a, this.#b, this.#c, this.#count] = state;
  }

  static seeded(first: number, second = 0): Random {
    const random = new Random([mix(1, first), mix(2, second), mix(first, second), 1]);
    // Neighbouring seeds give alike outputs until the state has been stirred.
    for (let i = 0; i < STIRS; i++) random.next();
    return random;
  }

  get state(): RandomState {
    return [this.#a, this.#b, this.#c, this.#count];
  }

  /** How many numbers have been drawn since `seeded` made it. */
  get draws(): number {
    return this.#count - 1 - STIRS;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    const output = (this.#a + this.#b + this.#count) | 0;
    this.#count = (this.#count + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + output) | 0;
    return (output >>> 0) / 0x1_0000_0000;
  }

  between(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** A whole number, both ends included. */
  int(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("Cannot pick from an empty list.");
    return items[this.int(0, items.length - 1)];
  }
}
