import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { FinalClose } from "../../src/wire/messages.ts";
import { PORTAL, SERVER } from "../address.ts";
import { path, returnToLobby } from "../router.ts";
import { settings } from "../settings.ts";
import type { Mood } from "../ui/brand.tsx";
import { Message } from "../ui/message.tsx";

interface Ending {
  readonly mood: Mood;
  readonly title: string;
  /** What to do about it. The room's own reason says what happened. */
  readonly advice?: string;
  /** More advice, for a site where players may make rooms. */
  readonly otherwise?: string;
  /** Names the button that reloads, where that may help. */
  readonly retry?: string;
  /** No other room would do better, so that button comes first. */
  readonly stay?: boolean;
}

const ENDINGS: Readonly<Record<FinalClose, Ending>> = {
  left: { mood: "asleep", title: "You left the room", retry: "Go back in" },
  "bad-message": { mood: "hurt", title: "The room closed the connection", retry: "Try again" },
  outdated: {
    mood: "lost",
    title: "This page is out of date",
    advice: "Reloading brings you back to this room.",
    retry: "Reload",
  },
  "unknown-room": {
    mood: "lost",
    title: "There is no room here",
    advice: "A link lasts for 30 days after its last use. Check it with whoever sent it.",
    otherwise: "Or start a room of your own.",
  },
  full: {
    mood: "sorry",
    title: "This room is full",
    advice: "There will be a place as soon as someone leaves.",
    otherwise: "Or start a room of your own.",
    retry: "Try again",
  },
  "over-quota": {
    mood: "asleep",
    title: "This server is resting",
    advice: "Keep the link: it will lead to this room again.",
    retry: "Try again",
    stay: true,
  },
  broken: {
    mood: "hurt",
    title: "This game has stopped working",
    advice: "It is nothing that you did.",
    otherwise: "A new room may well be fine.",
    retry: "Try again",
  },
  refused: { mood: "sorry", title: "You cannot join this room", retry: "Try again" },
  "called-off": { mood: "sorry", title: "The match was called off" },
  replaced: {
    mood: "lost",
    title: "You are playing somewhere else",
    retry: "Play here",
  },
  removed: {
    mood: "sorry",
    title: "You were removed",
    advice: "Play will find you a different room.",
  },
};

/** Only a new upload brings a portal's copy up to date. */
const STALE_COPY: Ending = {
  mood: "lost",
  title: "This copy of the game is out of date",
  advice: "The game has changed since it was put on this site. Its own site has the latest.",
};

export function Ended({ why, reason }: { why: FinalClose; reason: string }): JSX.Element {
  useEffect(() => {
    if (why === "called-off") returnToLobby(`${ENDINGS[why].title}. ${reason}`);
  }, [why, reason]);

  const stale = PORTAL && why === "outdated";
  const { mood, title, advice, otherwise, retry, stay } = stale ? STALE_COPY : ENDINGS[why];
  return (
    <Message mood={mood} title={title} retry={retry} stay={stay}>
      {!stale && <p>{reason}</p>}
      {advice && (
        <p class="faint">
          {advice} {settings.newRooms && otherwise}
        </p>
      )}
      {stale && (
        <a href={SERVER + path.value} target="_blank" rel="noopener">
          {SERVER + path.value}
        </a>
      )}
    </Message>
  );
}
