// A room's lines of chat, and how they show while the chat is shut.

import type { JSX } from "preact";
import type { ChatLine } from "../../../src/wire/messages.ts";
import { blockedPlayers, mutedPlayers } from "../../mutes.ts";
import { Notes } from "../../storage.ts";
import type { Visit } from "../visit.ts";

const TICKER_LINES = 4;

/** By room, the id of the last line that was seen with the chat open, in any tab. */
export const readUpTo: Notes<number> = new Notes("chat-read");

/** All but the lines of those who are muted or blocked. */
export function shownLines(visit: Visit): ChatLine[] {
  const silenced = [...mutedPlayers(), ...blockedPlayers()];
  return visit.chat.value.filter(({ player }) => !silenced.includes(player));
}

export function unreadLines(visit: Visit): ChatLine[] {
  const read = readUpTo.get(visit.code) ?? 0;
  return shownLines(visit).filter(({ id }) => id > read);
}

export function Lines({ lines, visit }: { lines: readonly ChatLine[]; visit: Visit }): JSX.Element {
  return (
    <>
      {lines.map(({ id, player, name, text }) => (
        <p key={id} class={player === visit.role.value?.player ? "you" : undefined}>
          <bdi class="speaker">{name}</bdi> <bdi>{text}</bdi>
        </p>
      ))}
    </>
  );
}

/** New lines, which show over the game for a moment while the chat is shut. */
export function Ticker({
  visit,
  lines,
}: {
  visit: Visit;
  lines: readonly ChatLine[];
}): JSX.Element {
  return (
    <div class="ticker" role="log" aria-label="New messages">
      <Lines visit={visit} lines={lines.slice(-TICKER_LINES)} />
    </div>
  );
}
