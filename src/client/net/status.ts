import type { FinalClose } from "../../wire/messages.ts";

/** How a client stands with its room. Only "ended" is final. */
export type Status =
  | { readonly state: "connecting" | "playing" | "updating" }
  /** There is a `reason` if it is more than that nobody is playing: the owner's daily budget, say. */
  | { readonly state: "asleep"; readonly reason?: string | undefined }
  /** There is a `reason` if it is more than the line: no token, say, or an origin that is not allowed. */
  | { readonly state: "reconnecting"; readonly failures: number; readonly reason?: string }
  | { readonly state: "ended"; readonly why: FinalClose; readonly reason: string };
