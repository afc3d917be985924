import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type ChatLine, MAX_CHAT_CHARACTERS } from "../../../src/wire/messages.ts";
import { Heading } from "../../ui/dialog.tsx";
import type { Visit } from "../visit.ts";
import { mutedPlayers } from "./mutes.ts";

const TICKER_LINES = 4;
const AT_END_PX = 40;

/** All but the lines of those who are muted. */
export function unmutedLines(visit: Visit): ChatLine[] {
  return visit.chat.value.filter(({ player }) => !mutedPlayers.value.includes(player));
}

function Lines({ lines, visit }: { lines: readonly ChatLine[]; visit: Visit }): JSX.Element {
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

interface ChatProps {
  readonly visit: Visit;
  /** Opened from the keyboard in mid-play, so it shuts again once the line is sent. */
  readonly closeOnSend: boolean;
  onClose(): void;
}

export function Chat({ visit, closeOnSend, onClose }: ChatProps): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const atEnd = useRef(true);
  const lines = unmutedLines(visit);
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines.at(-1)?.id]);

  const online = ["playing", "asleep"].includes(visit.status.value.state);
  const submit = (event: Event): void => {
    event.preventDefault();
    if (!field.current) return;
    const text = field.current.value.trim();
    if (text && !online) {
      visit.notify("You are not connected. Send it again in a moment.");
      return;
    }
    if (text) visit.client.say(text);
    field.current.value = "";
    atEnd.current = true;
    if (closeOnSend || !text) onClose();
  };
  // A dialog, so that the game leaves its keys alone, but not a modal one, so that play goes on.
  return (
    <dialog
      open
      class="panel chat"
      aria-label="Chat"
      onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && onClose()}
    >
      <Heading title="Chat" onClose={onClose} />
      <div
        ref={log}
        role="log"
        aria-label="Messages"
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          atEnd.current = scrollHeight - scrollTop - clientHeight < AT_END_PX;
        }}
      >
        <Lines visit={visit} lines={lines} />
      </div>
      <form class="entry" onSubmit={submit}>
        <input
          ref={field}
          aria-label="Message"
          placeholder="Say something"
          maxLength={MAX_CHAT_CHARACTERS}
          autocomplete="off"
          enterkeyhint="send"
          dir="auto"
          // A key that was being held to steer goes on repeating into whatever has the focus.
          onKeyDown={(e) => e.repeat && e.currentTarget.value === "" && e.preventDefault()}
        />
        <button type="submit">Send</button>
      </form>
    </dialog>
  );
}
