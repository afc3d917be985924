import { type Signal, signal } from "@preact/signals";

export interface Whereabouts {
  readonly name?: string | undefined;
  /** Buddies are told the room's own word for its game; a change here has the room asked again. */
  readonly game?: string | undefined;
  /** Give it only once the room has let the player in, since the room is asked about that too. */
  readonly room?: string | undefined;
}

export const here: Signal<Whereabouts> = signal({});

/** Says who and where this tab is. Saying the same again costs nothing. */
export function reportHere(now: Whereabouts): void {
  const { name, game, room } = here.peek();
  if (now.name !== name || now.game !== game || now.room !== room) here.value = now;
}
