import { Playback } from "../../src/client/replay/playback.ts";
import { ReplayScenes } from "../../src/client/replay/scenes.ts";
import { join } from "../../src/replay/bytes.ts";
import { readReplay } from "../../src/replay/reader.ts";
import { Recorder } from "../../src/replay/recorder.ts";
import { get } from "../../src/sim/define/layout.ts";

/** Chunks, kept as a replay's object keeps them. */
export class Shelf {
  chunks = new Map();

  async take(recorder) {
    const chunk = await recorder.flush();
    if (!chunk) return;
    this.chunks.set(chunk.index, chunk.bytes);
    chunk.stored();
  }

  get file() {
    return join([...this.chunks].sort(([a], [b]) => a - b).map(([, bytes]) => bytes));
  }
}

/** Ends a recording, and gives its file. That of an endless game is a clip. */
export async function fileOf(recorder, match, shelf = new Shelf()) {
  if (!match.ruleset.match) return (await recorder.clip()).bytes;
  recorder.end(match.phase === "results" ? match.result : undefined);
  await shelf.take(recorder);
  return shelf.file;
}

/** Records a match that something else is stepping, and calls `afterTick` as it goes. */
export function tap(match, afterTick) {
  const recorder = new Recorder(match.sim);
  const step = match.step.bind(match);
  match.step = (inputs) => {
    step(inputs);
    recorder.record();
    afterTick?.();
  };
  return recorder;
}

export async function watch(file, game, config = game.config.defaults) {
  const replay = await readReplay(file);
  const scenes = new ReplayScenes(replay, game, config);
  return { replay, scenes, playback: new Playback(scenes) };
}

/** Those rows' shared fields, by id, as text. */
export function sharedState(rows) {
  const lines = [...rows].map((row) => [
    row.id,
    row.kind.name,
    row.owner,
    row.kind.shared.map((column) => get(row, column)),
  ]);
  return JSON.stringify(lines.sort(([a], [b]) => a - b));
}
