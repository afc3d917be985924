import type { Soundtrack } from "./soundtrack.ts";

type Cue = Parameters<Soundtrack["play"]>;

/**
 * Browsers keep a page silent until the player's first gesture. So the code that makes sounds is not
 * fetched until then, and nobody waits for it before they can play.
 */
export class Speaker {
  #context: AudioContext | undefined;
  #newSoundtrack: (() => Soundtrack) | undefined;
  #soundtrack: Soundtrack | undefined;
  #lastSilent: Cue | undefined;

  constructor(signal: AbortSignal) {
    for (const type of ["keydown", "pointerup"])
      addEventListener(type, () => void this.#start(), { signal });
    signal.addEventListener("abort", () => this.#context?.close());
  }

  play(...cue: Cue): void {
    if (!this.#context) this.#lastSilent = cue;
    if (!this.#newSoundtrack) return;
    if (!this.#soundtrack) {
      this.#soundtrack = this.#newSoundtrack();
      // So that a shot which was fired while the code was on its way is still heard.
      if (this.#lastSilent) this.#soundtrack.play(...this.#lastSilent);
    }
    this.#soundtrack.play(...cue);
  }

  /** The next scene does not follow from the last. */
  cut(): void {
    this.#soundtrack = this.#lastSilent = undefined;
  }

  async #start(): Promise<void> {
    if (navigator.userActivation?.hasBeenActive === false) return;
    // Safari allows these two only during the gesture itself.
    this.#context ??= new AudioContext();
    void this.#context.resume();
    // If it cannot be fetched, play goes on in silence, and the next gesture tries again.
    const code = await import("./soundtrack.ts").catch(() => undefined);
    this.#newSoundtrack ??= code?.soundtracksFor(this.#context);
  }
}
