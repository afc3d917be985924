import type { Scene } from "../../../../src/client/scene/scene.ts";
import { parentOf } from "../../../../src/sim/define/ids.ts";
import { clamp, type Point } from "../../../../src/sim/maths/exact.ts";
import type { Sound } from "../../../kit/sounds.ts";
import type { Frame, GameView } from "../../../kit/view.ts";
import { Synth } from "./synth.ts";

const COUNT: Sound = [{ wave: "triangle", hz: 440, ms: 160 }];
const GO: Sound = [{ wave: "triangle", hz: 880, ms: 450 }];
const FINISH: Sound = [523, 659, 784, 1047].map((hz, i) => ({
  wave: "triangle",
  hz,
  ms: 300,
  afterMs: i * 110,
}));
const COUNTED_SECONDS = 3;
/** A shot that is mispredicted away and comes back within this long has been heard already. */
const SHOT_MEMORY_MS = 1000;

type Declared = Partial<
  Record<string, Sound | ((cause: unknown, scene: Scene) => Sound | undefined)>
>;

/** Returns what makes soundtracks, which all share one synth and its limit on voices. */
export function soundtracksFor(context: AudioContext): () => Soundtrack {
  const synth = new Synth(context);
  return () => new Soundtrack(synth);
}

/** Decides what each scene sounds like. */
export class Soundtrack {
  readonly #synth: Pick<Synth, "play">;
  /** When each shot was last drawn. */
  readonly #shots = new Map<number, number>();
  #previous: Scene | undefined;

  constructor(synth: Pick<Synth, "play">) {
    this.#synth = synth;
  }

  /** With no frame there is no camera, and everything is heard alike. */
  play({ sounds = {} }: GameView, scene: Scene, frame: Frame | undefined, now: number): void {
    const play = (declared: Declared[string], cause: unknown, subject: unknown): void => {
      const sound = typeof declared === "function" ? declared(cause, scene) : declared;
      if (sound) this.#playAt(sound, subject as Point | undefined, frame);
    };
    for (const event of scene.events as readonly { name: string; subject: unknown }[]) {
      play((sounds.events as Declared | undefined)?.[event.name], event, event.subject);
    }

    // A volley is one sound, not one for each of its shots.
    const volleys = new Set<number>();
    for (const shot of scene.entities) {
      const shooter = parentOf(shot.id);
      if (shooter === 0) continue;
      if (this.#previous && !this.#shots.has(shot.id) && !volleys.has(shooter)) {
        volleys.add(shooter);
        play((sounds.shots as Declared | undefined)?.[shot.kind], shot, shot);
      }
      this.#shots.set(shot.id, now);
    }
    for (const [id, drawnAt] of this.#shots)
      if (now - drawnAt > SHOT_MEMORY_MS) this.#shots.delete(id);

    if (this.#previous) this.#announce(this.#previous, scene);
    this.#previous = scene;
  }

  #announce(before: Scene, { phase, secondsLeft = 0 }: Scene): void {
    const count = Math.ceil(secondsLeft);
    const counted = before.phase !== phase || count < Math.ceil(before.secondsLeft ?? 0);
    if (phase === "countdown" && counted && count <= COUNTED_SECONDS) this.#synth.play(COUNT);
    if (phase === "playing" && before.phase === "countdown") this.#synth.play(GO);
    if (phase === "results" && before.phase === "playing") this.#synth.play(FINISH);
  }

  #playAt(sound: Sound, place: Point | undefined, frame: Frame | undefined): void {
    if (!frame || place?.x === undefined) {
      this.#synth.play(sound);
      return;
    }
    const { x, y } = frame.toScreen(place);
    const reach = Math.max(frame.width, frame.height);
    const [dx, dy] = [(x - frame.width / 2) / reach, (y - frame.height / 2) / reach];
    const volume = 1 - Math.hypot(dx, dy) * 1.2;
    if (volume > 0) this.#synth.play(sound, volume, clamp(dx * 1.5, -0.8, 0.8));
  }
}
