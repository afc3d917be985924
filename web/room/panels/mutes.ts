import { type Signal, signal } from "@preact/signals";
import { recall, remember } from "../../storage.ts";

const MAX_MUTED = 200;

/** The players whose chat this browser hides, in every room. They are not told. */
export const mutedPlayers: Signal<readonly string[]> = signal(recall("muted")?.match(/\w+/g) ?? []);

export function toggleMute(player: string): void {
  const others = mutedPlayers.value.filter((other) => other !== player);
  const wasMuted = others.length < mutedPlayers.value.length;
  mutedPlayers.value = wasMuted ? others : [...others, player].slice(-MAX_MUTED);
  remember("muted", mutedPlayers.value.join(" "));
}
