import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MAX_CHAT_CHARACTERS } from "../../../src/wire/messages.ts";
import { Composer } from "../../asking/composer.tsx";
import { draftsTo, dropIfDelivered, editDraft } from "../../asking/drafts.ts";
import { Heading } from "../../ui/dialog.tsx";
import { visible } from "../../visibility.ts";
import type { Visit } from "../visit.ts";
import type { EarlyLine } from "./early-line.tsx";
import { Lines, readUpTo, shownLines } from "./ticker.tsx";

const AT_END_PX = 40;

interface ChatProps {
  readonly visit: Visit;
  readonly early: EarlyLine;
  /** Opened from the keyboard in mid-play, so it shuts again once the line is sent. */
  readonly closeOnSend: boolean;
  onClose(): void;
}

export function Chat({ visit, early, closeOnSend, onClose }: ChatProps): JSX.Element {
  const panel = useRef<HTMLDialogElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const pinnedSize = useRef("");
  const lines = shownLines(visit);
  const stayAtEnd = (): void => {
    if (!log.current) return;
    const { scrollHeight, clientHeight } = log.current;
    pinnedSize.current = `${scrollHeight} ${clientHeight}`;
    if (atEnd.current) log.current.scrollTo(0, scrollHeight);
  };
  useLayoutEffect(stayAtEnd, [lines.at(-1)?.id]);
  useLayoutEffect(() => {
    // A phone's keyboard, a notice or a refusal takes some of the log's height.
    const sizes = new ResizeObserver(stayAtEnd);
    if (log.current) sizes.observe(log.current);
    return () => sizes.disconnect();
  }, []);

  const seen = visible.value && visit.chat.value.at(-1)?.id;
  useLayoutEffect(() => {
    if (seen) readUpTo.set(visit.code, seen);
  }, [seen]);

  const own = visit.chat.value.findLast(({ player }) => player === visit.role.value?.player);
  useLayoutEffect(() => dropIfDelivered(visit.code, own?.text), [own]);

  useLayoutEffect(() => {
    const { text, sent } = early;
    Object.assign(early, { text: "", sent: false });
    if (text) editDraft(visit.code, (draftsTo(visit.code)[0]?.text ?? "") + text);
    if (sent) panel.current?.querySelector("form")?.requestSubmit();
  }, []);

  const onSubmit = (text: string): void => {
    atEnd.current = true;
    if (closeOnSend || !text) onClose();
  };
  const onAnswer = (problem: string | undefined): void => {
    if (problem && visit.dialog.peek() !== "chat")
      visit.notify(`${problem} Your line is kept in the chat.`);
  };
  // A dialog, so that the game leaves its keys alone, but not a modal one, so that play goes on.
  return (
    <dialog
      ref={panel}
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
          // A resize or a new line scrolls it too, and that is not the player leaving the end.
          const size = `${scrollHeight} ${clientHeight}`;
          if (size === pinnedSize.current)
            atEnd.current = scrollHeight - scrollTop - clientHeight < AT_END_PX;
        }}
      >
        <Lines visit={visit} lines={lines} />
      </div>
      <Composer
        to={visit.code}
        label="Message"
        placeholder="Say something"
        maxLength={MAX_CHAT_CHARACTERS}
        send={({ text }) => visit.request((client) => client.say(text))}
        onSubmit={onSubmit}
        onAnswer={onAnswer}
      />
    </dialog>
  );
}
