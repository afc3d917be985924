import type { FinalClose } from "../../wire/messages.ts";

/** How a client stands with its room. Only "ended" is final. */
export type Status =
  | { readonly state: "connecting" | "playing" | "asleep" | "updating" }
  | { readonly state: "reconnecting"; readonly failures: number }
  | { readonly state: "ended"; readonly why: FinalClose; readonly reason: string };
