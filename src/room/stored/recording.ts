import * as v from "valibot";
import { savedTail } from "../../replay/recorder.ts";

const savedTake = v.object({
  id: v.string(),
  match: v.string(),
  /** Whether a human has had a part in it. */
  played: v.boolean(),
  /** How long it was when it last left as a delivery. */
  sentSeconds: v.number(),
  tail: savedTail,
});

/** Part of the checkpoint. Whatever changes this format must raise the version and keep reading the old one. */
export const savedRecording = v.object({
  version: v.literal(1),
  /** The site's, as the latest socket reached it. */
  address: v.string(),
  /** The id of a match that is no longer being recorded. */
  givenUp: v.optional(v.string()),
  /** The replay of the last match to finish. */
  latest: v.optional(v.object({ id: v.string(), match: v.string() })),
  take: v.optional(savedTake),
});

export type SavedRecording = v.InferOutput<typeof savedRecording>;
export type SavedTake = v.InferOutput<typeof savedTake>;
