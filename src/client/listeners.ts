/** Those who want to hear when something has changed. */
export class Listeners<T> {
  readonly #all = new Set<(value: T) => void>();

  /** Calls the listener with `now`, and returns a function that removes it. */
  add(listener: (value: T) => void, now: T): () => void {
    // One that throws must not stop the others, nor leave a message half handled.
    const guarded = (value: T): void => {
      try {
        listener(value);
      } catch (error) {
        console.error(error);
      }
    };
    this.#all.add(guarded);
    guarded(now);
    return () => void this.#all.delete(guarded);
  }

  tell(value: T): void {
    for (const listener of [...this.#all]) if (this.#all.has(listener)) listener(value);
  }
}
