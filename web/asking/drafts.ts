// The words that a player has typed and the server has not taken. They outlast their field, and a
// reload. The first draft for a room or a buddy is the one in the field; a refused message waits
// behind it, so that it neither is lost nor runs into what has been typed since.

import { randomToken } from "../../src/base/token.ts";
import { Notes } from "../storage.ts";
import { ask } from "./ask.ts";

export interface Draft {
  /** New with each edit, so that the server can tell a message that is sent again from a new one. */
  readonly id: string;
  readonly text: string;
  /** Why it came back. */
  readonly problem?: string;
}

const UNSURE = "The page closed before an answer came, so this may not have been sent.";

const drafts = new Notes<readonly Draft[]>("drafts");
/** By id, the messages that may yet be answered. Sending one again only waits for it some more. */
const unanswered = new Map<string, Promise<unknown>>();

/** Listened for from the start, so that these run before the sockets close and refuse what they hold. */
const onClosing = new Set<() => void>();
globalThis.addEventListener?.("pagehide", () => {
  for (const run of onClosing) run();
});

export function draftsTo(to: string): readonly Draft[] {
  return drafts.get(to) ?? [];
}

function keep(to: string, list: readonly Draft[]): void {
  drafts.set(to, list.length > 0 ? list : undefined);
}

export function editDraft(to: string, text: string): void {
  const waiting = draftsTo(to).slice(1);
  keep(to, text ? [{ id: randomToken(), text }, ...waiting] : waiting);
}

export function dropDraft(to: string, id: string): void {
  keep(
    to,
    draftsTo(to).filter((draft) => draft.id !== id),
  );
}

/** Drops a draft that came back when the page closed, if the server turns out to have had its text. */
export function dropIfDelivered(to: string, lastSent: string | undefined): void {
  const same = draftsTo(to).find((it) => it.problem === UNSURE && it.text.trim() === lastSent);
  if (same) dropDraft(to, same.id);
}

/** Takes the draft out of its field, and puts it back if it is refused or the page closes first. */
export function sendDraft(
  to: string,
  draft: Draft,
  send: (draft: Draft) => Promise<unknown>,
  onAnswer: (problem: string | undefined) => void,
): void {
  const { id } = draft;
  const sent = unanswered.get(id) ?? send(draft).finally(() => unanswered.delete(id));
  unanswered.set(id, sent);
  dropDraft(to, id);
  let answered = false;
  let closed = false;
  const onClose = (): void => {
    closed = true;
    const others = draftsTo(to).filter((it) => it.id !== id);
    if (!answered || others.length < draftsTo(to).length)
      keep(to, [...others, { ...draft, problem: UNSURE }]);
  };
  onClosing.add(onClose);
  const forget = (): boolean => onClosing.delete(onClose);
  sent.then(forget, forget);
  ask(
    () => sent,
    (answer) => {
      const problem = answer.state === "refused" ? answer.refusal.message : undefined;
      const list = draftsTo(to);
      if (problem === undefined) dropDraft(to, id);
      else if (closed) return;
      // It came back at the time limit, and may have been edited or deleted since.
      else if (answered)
        keep(
          to,
          list.map((it) => (it.id === id ? { ...draft, problem } : it)),
        );
      else keep(to, [...list, { ...draft, problem }]);
      answered = true;
      onAnswer(problem);
    },
  );
}
