import type { Sample } from "../../../kit/assets.ts";
import type { Sound, Tone } from "../../../kit/sounds.ts";
import { soundMuted } from "../../../mutes.ts";

const MASTER_VOLUME = 0.3;
const ATTACK_SECONDS = 0.004;
/** A battle can ask for hundreds of tones at once, and a dozen sound the same. */
const MAX_VOICES = 16;

/** Plays tones through WebAudio. */
export class Synth {
  readonly #out: AudioNode;
  readonly #noise: AudioBuffer;
  #voices = 0;

  constructor(context: AudioContext) {
    this.#out = new GainNode(context, { gain: MASTER_VOLUME });
    this.#out.connect(new DynamicsCompressorNode(context)).connect(context.destination);
    this.#noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    this.#noise.copyToChannel(
      this.#noise.getChannelData(0).map(() => Math.random() * 2 - 1),
      0,
    );
  }

  /** `pan` runs from -1, on the left, to 1. */
  play(sound: Sound, volume = 1, pan = 0): void {
    if (soundMuted.value || this.#voices >= MAX_VOICES) return;
    const { context } = this.#out;
    const placed = new GainNode(context, { gain: volume });
    placed.connect(new StereoPannerNode(context, { pan })).connect(this.#out);
    const sources =
      "buffer" in sound
        ? [playSample(sound, placed)]
        : sound.map((tone) => playTone(tone, this.#noise, placed));
    this.#voices += sources.length;
    for (const source of sources) source.addEventListener("ended", () => this.#voices--);
  }
}

function playSample({ buffer }: Sample, out: AudioNode): AudioScheduledSourceNode {
  const source = new AudioBufferSourceNode(out.context, { buffer });
  source.connect(out);
  source.start();
  return source;
}

function playTone(tone: Tone, noise: AudioBuffer, out: AudioNode): AudioScheduledSourceNode {
  const { wave, hz, toHz = hz, ms, volume = 0.5, afterMs = 0 } = tone;
  const { context } = out;
  const start = context.currentTime + afterMs / 1000;
  const end = start + ms / 1000;
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
      : new OscillatorNode(context, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : new BiquadFilterNode(context);
  if (pitched !== source) source.connect(pitched);
  pitched.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(Math.max(1, toHz), end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(volume, start + ATTACK_SECONDS)
    .exponentialRampToValueAtTime(0.001, end);
  pitched.connect(envelope).connect(out);
  source.start(start);
  source.stop(end);
  return source;
}
