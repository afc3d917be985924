import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Contact, Invitation, Line } from "../../src/wire/buddies.ts";
import { Notices } from "../ui/notices.tsx";
import { here } from "./here.ts";
import { Composer, useAsk } from "./parts.tsx";
import { ask, contacts, join, talkingTo } from "./store.ts";

const MAX_TOASTS = 3;
/** Requests and messages then step aside, and wait in the lobby. */
const SHOWN_MS = 20_000;

export function Toasts(): JSX.Element {
  const [aside, setAside] = useState<readonly string[]>([]);
  const invitations: JSX.Element[] = [];
  const others: JSX.Element[] = [];
  const requests: string[] = [];
  const putAside = (id: string) => (): void => setAside((ids) => [...ids, id]);

  for (const contact of contacts.value) {
    const { player, standing, invitation, lines } = contact;
    if (invitation && invitation.room !== here.value.room) {
      invitations.push(<Invited key={invitation.id} contact={contact} invitation={invitation} />);
    }
    if (standing === "incoming") requests.push(player);
    if (standing === "incoming" && !aside.includes(player)) {
      others.push(<Asked key={player} contact={contact} onAside={putAside(player)} />);
    }
    const line = lines.findLast(({ unread }) => unread);
    if (line && !aside.includes(line.id) && talkingTo.value !== player) {
      others.push(<Told key={player} contact={contact} line={line} onAside={putAside(line.id)} />);
    }
  }
  // Someone whose request has ended may ask again, and that is news.
  const current = (id: string): boolean =>
    requests.includes(id) || contacts.value.some(({ lines }) => lines.some((l) => l.id === id));
  useEffect(() => {
    if (!aside.every(current)) setAside(aside.filter(current));
  });

  return (
    <Notices>
      <div class="buddy-toasts" role="log" aria-label="Buddy notifications">
        {[...invitations, ...others].slice(0, MAX_TOASTS)}
      </div>
    </Notices>
  );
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
  const { player, name } = contact;
  return (
    <Toast>
      <p>
        <bdi>{name}</bdi> invites you to {invitation.game}.
      </p>
      <div class="actions">
        <button type="button" onClick={() => ask({ type: "dismiss", player })}>
          Not now
        </button>
        <button
          type="button"
          class="primary"
          aria-label={`Join ${name}`}
          onClick={() => join(contact, invitation.room)}
        >
          Join
        </button>
      </div>
    </Toast>
  );
}

function Asked({ contact, onAside }: { contact: Contact; onAside(): void }): JSX.Element {
  const [attempt, refusal] = useAsk();
  const { player, name } = contact;
  const answer = (label: string, type: "block" | "remove" | "add"): JSX.Element => (
    <button
      type="button"
      class={type === "add" ? "primary" : undefined}
      aria-label={`${label} ${name}`}
      onClick={() => attempt({ type, player })}
    >
      {label}
    </button>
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
        {answer("Block", "block")}
        {answer("Decline", "remove")}
        {answer("Accept", "add")}
      </div>
      {refusal}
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
  const [replying, setReplying] = useState(false);
  const { player, name, lines } = contact;
  const earlier = lines.filter(({ unread }) => unread).length - 1;
  // Earlier messages have not been seen, so they stay unread for the lobby.
  const done = earlier > 0 ? onAside : (): void => void ask({ type: "read", player });
  return (
    <Toast about={line.id} onAside={onAside}>
      <p>
        <bdi>{name}</bdi> {earlier > 0 && <small>and {earlier} before this</small>}
        <span dir="auto">{line.text}</span>
      </p>
      {replying && <Composer contact={contact} onSent={done} onClose={() => setReplying(false)} />}
      <div class="actions">
        <button type="button" onClick={done}>
          Dismiss
        </button>
        {!replying && (
          <button type="button" aria-label={`Reply to ${name}`} onClick={() => setReplying(true)}>
            Reply
          </button>
        )}
      </div>
    </Toast>
  );
}
