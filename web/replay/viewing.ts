import { type Signal, signal } from "@preact/signals";
import type { Answer } from "../../src/client/net/outbox.ts";
import { Playback } from "../../src/client/replay/playback.ts";
import type { Scene } from "../../src/client/scene/scene.ts";
import type { Replay } from "../../src/replay/reader.ts";
import type { GameView } from "../kit/view.ts";
import type { Source } from "../room/stage/source.ts";
import type { Watchable } from "./load.ts";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4];

/** After a jump a painter's time runs fast for some frames, so that its camera arrives even while paused. */
const SETTLING = { frames: 8, ms: 100 };
/** A painter may divide by the time that has passed. */
const STANDSTILL_MS = 0.001;

/** One sitting in front of a replay: the stage's source of scenes, and what the controls act on. */
export class Viewing implements Source {
  readonly view: Signal<GameView>;
  readonly showing: Source["showing"] = signal();
  /** Rises at each use of a control. */
  readonly frames: Signal<number> = signal(0);
  readonly replay: Replay;
  readonly playback: Playback;
  #seeks = 0;
  #settling = 0;
  #sceneAt: number | undefined;
  #drawnMs = 0;

  constructor({ view, scenes }: Watchable) {
    this.view = signal(view);
    this.replay = scenes.replay;
    this.playback = new Playback(scenes);
  }

  /** As a view's components are given it. */
  readonly command = async (): Promise<Answer> => ({ ok: false, reason: "This is a replay." });

  level(): string {
    return this.replay.header.levelId;
  }

  cuts(): number {
    return this.#seeks;
  }

  scene(): Scene | undefined {
    const now = performance.now();
    this.playback.advance(now - (this.#sceneAt ?? now));
    this.#sceneAt = now;
    return this.playback.scene();
  }

  /** Effects keep pace with the replay and stop with it, except that the last ones play out. */
  elapsedMs(realMs: number): number {
    const { ms, ended } = this.playback;
    const passed = ms - this.#drawnMs;
    this.#drawnMs = ms;
    if (this.#settling-- > 0) return SETTLING.ms;
    return ended ? realMs : Math.min(Math.max(passed, STANDSTILL_MS), SETTLING.ms);
  }

  toggle(): void {
    const { playback } = this;
    if (playback.ended) this.#jumped();
    if (playback.playing) playback.pause();
    else playback.play();
    this.#changed();
  }

  seek(ms: number | undefined): void {
    if (ms === undefined) return;
    this.playback.seek(ms);
    this.#jumped();
    this.#changed();
  }

  step(way: 1 | -1): void {
    this.playback.step(way);
    if (way < 0) this.#jumped();
    this.#changed();
  }

  setSpeed(speed: number | undefined): void {
    this.playback.speed = speed ?? this.playback.speed;
    this.#changed();
  }

  follow(seat: number): void {
    this.playback.following = seat;
    this.#settling = SETTLING.frames;
    this.#changed();
  }

  #jumped(): void {
    this.#seeks++;
    this.#settling = SETTLING.frames;
  }

  #changed(): void {
    // Time that passed before the control was used is not played after it.
    this.#sceneAt = undefined;
    this.frames.value++;
  }
}
