// What this browser does not want to hear: the games' sound, and certain players' chat.
//
// Version 0.1.0 wrote both under "muted": "yes" or "no" for the sound, the players' ids, or the one
// followed by the other. Each now has a name of its own, and reads its part of that until it is set.

import { computed, type ReadonlySignal } from "@preact/signals";
import { recall, recallList, remember } from "./storage.ts";

const MAX_MUTED = 200;

export const soundMuted: ReadonlySignal<boolean> = computed(() =>
  /^yes\b/.test(recall("muted.sound") ?? recall("muted") ?? ""),
);

export function muteSound(muted: boolean): void {
  remember("muted.sound", muted ? "yes" : "no");
}

/** The players whose chat this browser hides, in every room. They are not told. */
export function mutedPlayers(): string[] {
  return (recall("muted.players") ?? recall("muted"))?.match(/\w{24}/g) ?? [];
}

export function toggleMute(player: string): void {
  const muted = mutedPlayers();
  const next = muted.includes(player) ? muted.filter((id) => id !== player) : [...muted, player];
  remember("muted.players", next.slice(-MAX_MUTED).join(" "));
}

/** Their chat is hidden too. The server has this list, but a room's chat may arrive before it. */
export function blockedPlayers(): string[] {
  return recallList("blocked");
}

export function noteBlocked(players: readonly string[]): void {
  remember("blocked", players.join(" "));
}
