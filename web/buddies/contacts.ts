// What the page's parts read off the store. A player who has no buddies on show never loads this.

import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Contact, Invitation } from "../../src/wire/buddies.ts";
import { removals } from "../removals.ts";
import { navigate } from "../router.ts";
import { here } from "./here.ts";
import { connected, contacts, presences, tell } from "./store.ts";

/** The buddy whose messages are on show, and so need no toast. */
export const talkingTo: Signal<string | undefined> = signal();

/** Those online first. */
export const buddies: ReadonlySignal<Contact[]> = computed(() => {
  const offline = ({ player }: Contact): number => Number(!presences.value[player]);
  return contacts.value
    .filter(({ standing }) => standing === "buddy")
    .sort((a, b) => offline(a) - offline(b) || a.name.localeCompare(b.name));
});

export function contactOf(player: string): Contact | undefined {
  return contacts.value.find((contact) => contact.player === player);
}

export function activity(player: string): string {
  const presence = presences.value[player];
  if (!presence) return "Offline";
  return presence.game ? `Playing ${presence.game}` : "Online";
}

/** Their invitation, unless it may have ended unheard or leads where this player cannot go. */
export function invitationOf({ invitation }: Contact): Invitation | undefined {
  return connected.value && invitation && mayEnter(invitation.room) ? invitation : undefined;
}

export function mayEnter(room: string): boolean {
  return room !== here.value.room && !removals().includes(room);
}

export function join({ player, invitation }: Contact, room: string): void {
  // Entering uses it up, but a room that is full or gone would leave it on offer.
  if (invitation?.room === room) tell({ type: "dismiss", player });
  navigate(`/r/${room}`);
}
