import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../ui/problem.tsx";
import { type Draft, draftsTo, editDraft, sendDraft } from "./drafts.ts";

export interface ComposerProps {
  /** A room's code or a buddy's id, under which the drafts are kept. */
  readonly to: string;
  readonly label: string;
  readonly placeholder: string;
  readonly maxLength: number;
  send(draft: Draft): Promise<unknown>;
  /** `text` is empty if there was nothing to send. */
  onSubmit?(text: string): void;
  onAnswer?(problem: string | undefined): void;
  onEscape?(): void;
}

/** A field for messages. It takes the keyboard, so it is shown only when asked for. */
export function Composer({
  to,
  label,
  placeholder,
  maxLength,
  send,
  onSubmit,
  onAnswer,
  onEscape,
}: ComposerProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [sending, setSending] = useState<readonly string[]>([]);
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const [draft] = draftsTo(to);
    const text = draft?.text.trim() ?? "";
    if (text) {
      setSending([...sending, draft.id]);
      sendDraft(to, draft, send, (problem) => {
        setSending((ids) => ids.filter((id) => id !== draft.id));
        onAnswer?.(problem);
      });
    } else {
      editDraft(to, "");
    }
    onSubmit?.(text);
  };
  const drafts = draftsTo(to);
  // Until a key goes down here, any that repeats is one that was being held to steer.
  const typing = useRef(false);
  const onKey = (event: KeyboardEvent): void => {
    typing.current ||= !event.repeat;
    if (!typing.current) event.preventDefault();
    if (event.key === "Escape" && !event.isComposing) onEscape?.();
  };
  const problem = drafts.findLast((draft) => draft.problem)?.problem;
  useLayoutEffect(() => {
    // The reason goes above the field, and may have pushed it off the screen.
    if (problem) field.current?.scrollIntoView({ block: "nearest" });
  }, [problem]);
  const more = drafts.length > 1 ? ` ${drafts.length - 1} more to send after this one.` : "";
  return (
    <form class="composer" onSubmit={submit}>
      <Problem text={problem && problem + more} />
      <div class="entry">
        <input
          ref={field}
          aria-label={label}
          placeholder={placeholder}
          maxLength={maxLength}
          autocomplete="off"
          enterkeyhint="send"
          dir="auto"
          value={drafts[0]?.text ?? ""}
          onInput={(e) => editDraft(to, e.currentTarget.value)}
          onKeyDown={onKey}
        />
        <button type="submit" aria-busy={sending.length > 0}>
          Send
        </button>
      </div>
    </form>
  );
}
