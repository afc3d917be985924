import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Contact, Invitation, Line } from "../../src/wire/buddies.ts";
import { AskButton } from "../asking/button.tsx";
import { draftsTo } from "../asking/drafts.ts";
import { settings } from "../settings.ts";
import { recallList, remember } from "../storage.ts";
import { Problem } from "../ui/problem.tsx";
import { invitationOf, join, talkingTo } from "./contacts.ts";
import { MessageField } from "./message-field.tsx";
import { type Change, ChangeButton } from "./parts.tsx";
import { contacts, request } from "./store.ts";

const MAX_TOASTS = 3;
/** Requests and messages then step aside, and wait in the lobby. */
const SHOWN_MS = 20_000;

/** The buddy who is being replied to. Their toast stays, whatever else arrives or is read. */
const replyingTo = signal<string | undefined>();

export function Toasts(): JSX.Element {
  // Stored, so that neither a reload nor another tab brings back what has been put aside.
  const aside = recallList("aside");
  const putAside = (id: string) => (): void =>
    remember("aside", [...recallList("aside"), id].join(" "));
  const urgent: JSX.Element[] = [];
  const others: JSX.Element[] = [];

  for (const contact of contacts.value) {
    const { player, standing, lines } = contact;
    const invitation = invitationOf(contact);
    if (invitation) {
      urgent.push(<Invited key={invitation.id} contact={contact} invitation={invitation} />);
    }
    if (standing === "incoming" && !aside.includes(player)) {
      others.push(<Asked key={player} contact={contact} onAside={putAside(player)} />);
    }
    const replying = replyingTo.value === player;
    const line = lines.findLast(({ unread, mine }) => (replying ? !mine : unread));
    if (!line || talkingTo.value === player) continue;
    const told = <Told key={player} contact={contact} line={line} onAside={putAside(line.id)} />;
    if (replying) urgent.unshift(told);
    else if (!aside.includes(line.id)) others.push(told);
  }

  return <>{[...urgent, ...others].slice(0, MAX_TOASTS)}</>;
}

function Toast({
  children,
  about,
  onAside,
}: {
  children: ComponentChildren;
  /** The wait starts again when this changes. */
  about?: string;
  onAside?(): void;
}): JSX.Element {
  const toast = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // A small screen shows one toast at a time, and the others have not been seen yet.
    const inUse = (): unknown =>
      document.hidden ||
      !toast.current?.offsetHeight ||
      toast.current?.matches(":hover, :has(input), :focus-within");
    const timer = setInterval(() => inUse() || onAside?.(), SHOWN_MS);
    // A click must not take the focus, or the game's next Space would press the button again.
    toast.current?.addEventListener("mousedown", keepFocus);
    return () => clearInterval(timer);
  }, [about]);
  return (
    <div ref={toast} class="panel buddy-toast">
      {children}
    </div>
  );
}

function keepFocus(event: MouseEvent): void {
  if (event.target instanceof HTMLButtonElement) event.preventDefault();
}

function Invited({
  contact,
  invitation,
}: {
  contact: Contact;
  invitation: Invitation;
}): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const { player, name } = contact;
  return (
    <Toast>
      <p>
        <bdi>{name}</bdi> invites you to {invitation.game}.
      </p>
      <div class="actions">
        <AskButton
          label="Not now"
          request={() => request({ type: "dismiss", player })}
          onProblem={setProblem}
        />
        <button
          type="button"
          class="primary"
          aria-label={`Join ${name}`}
          onClick={() => join(contact, invitation.room)}
        >
          Join
        </button>
      </div>
      <Problem text={problem} />
    </Toast>
  );
}

function Asked({ contact, onAside }: { contact: Contact; onAside(): void }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const { name } = contact;
  const answer = (label: Change): JSX.Element => (
    <ChangeButton label={label} contact={contact} onProblem={setProblem} />
  );
  return (
    <Toast onAside={onAside}>
      <p>
        <bdi>{name}</bdi> wants to be your buddy.
      </p>
      <div class="actions">
        <button type="button" onClick={onAside}>
          Later
        </button>
        {answer("Block")}
        {answer("Decline")}
        {answer("Accept")}
      </div>
      <Problem text={problem} />
    </Toast>
  );
}

function Told({
  contact,
  line,
  onAside,
}: {
  contact: Contact;
  line: Line;
  onAside(): void;
}): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const { player, name, lines } = contact;
  const replying = replyingTo.value === player;
  const reply = (on: boolean): void => {
    replyingTo.value = on ? player : undefined;
  };
  const earlier = lines.filter(({ unread }) => unread).length - 1;
  const dismiss = async (): Promise<void> => {
    reply(false);
    // Earlier messages have not been seen, so they stay unread for the lobby.
    if (earlier > 0) onAside();
    else await request({ type: "read", player, upTo: line.id });
  };
  const onSent = (): void => {
    if (draftsTo(player).length === 0) dismiss().catch(onAside);
  };
  return (
    <Toast about={line.id} onAside={onAside}>
      <p>
        <bdi>{name}</bdi> {earlier > 0 && <small>and {earlier} before this</small>}
        <span dir="auto">{line.text}</span>
      </p>
      {replying && <MessageField contact={contact} onSent={onSent} onClose={() => reply(false)} />}
      <Problem text={problem} />
      <div class="actions">
        <AskButton label="Dismiss" request={dismiss} onProblem={setProblem} />
        {settings.chat && !replying && (
          <button type="button" aria-label={`Reply to ${name}`} onClick={() => reply(true)}>
            Reply
          </button>
        )}
      </div>
    </Toast>
  );
}
