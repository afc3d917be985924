import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BuddyRequest, Contact, Standing } from "../../src/wire/buddies.ts";
import { copyText } from "../clipboard.ts";
import { Icon } from "../ui/icon.tsx";
import { Conversation } from "./conversation.tsx";
import { useAsk, Who } from "./parts.tsx";
import { buddies, connected, contacts, join, me, outage, presences, talkingTo } from "./store.ts";

type Change = Extract<BuddyRequest["type"], "add" | "remove" | "block" | "unblock">;
type Button = (label: string, type: Change, contact: Contact) => JSX.Element;

const HEADING_ID = "buddies";

/** Says what is waiting in the panel, and goes there. */
export function Shortcut(): JSX.Element {
  const online = buddies.value.filter(({ player }) => presences.value[player]).length;
  const waiting = contacts.value.filter(
    ({ standing, invitation, lines }) =>
      standing === "incoming" || invitation || lines.some(({ unread }) => unread),
  ).length;
  const go = (): void => {
    const heading = document.getElementById(HEADING_ID);
    heading?.closest("section")?.scrollIntoView();
    heading?.focus({ preventScroll: true });
  };
  return (
    <button
      type="button"
      class="tool buddy-shortcut"
      aria-label={`Buddies: ${online} online, ${waiting} waiting for you`}
      onClick={go}
    >
      <Icon name="people" />
      <span>Buddies</span>
      {online > 0 && <b>{online}</b>}
      {waiting > 0 && <b class="badge">{waiting}</b>}
    </button>
  );
}

export function Panel(): JSX.Element {
  const [attempt, refusal] = useAsk();
  const heading = useRef<HTMLHeadingElement>(null);
  const all = (wanted: Standing): Contact[] => contacts.value.filter((c) => c.standing === wanted);
  const online = buddies.value.filter(({ player }) => presences.value[player]).length;
  const blocked = all("blocked");

  const button: Button = (label, type, { player, name }) => {
    const change = (): void => {
      // The row is about to go, and would take the keyboard's place with it.
      heading.current?.focus({ preventScroll: true });
      attempt({ type, player });
    };
    return (
      <button
        type="button"
        class={type === "add" ? "primary" : undefined}
        aria-label={`${label} ${name}`}
        onClick={change}
      >
        {label}
      </button>
    );
  };

  return (
    <section class="panel buddy-panel" aria-label="Buddies">
      <ShareLink>
        <h2 ref={heading} id={HEADING_ID} tabIndex={-1}>
          Buddies {buddies.value.length > 0 && connected.value && <small>{online} online</small>}
        </h2>
      </ShareLink>
      {outage.value && (
        <p class="buddy-refusal" role="status">
          {outage.value}
        </p>
      )}
      {refusal}
      {connected.value && contacts.value.length === blocked.length && (
        <p class="faint">
          Send a friend your link, or add someone you meet in a room. You will see when they are
          online, and can invite them to play.
        </p>
      )}
      <ul>
        {all("incoming").map((contact) => (
          <li key={contact.player} class="buddy-row">
            <Who contact={contact} detail="Wants to be your buddy" />
            <span class="actions">
              {button("Block", "block", contact)}
              {button("Decline", "remove", contact)}
              {button("Accept", "add", contact)}
            </span>
          </li>
        ))}
        {buddies.value.map((contact) => (
          <Buddy key={contact.player} contact={contact} button={button} />
        ))}
        {all("outgoing").map((contact) => (
          <li key={contact.player} class="buddy-row">
            <Who contact={contact} detail="Request sent" />
            {button("Withdraw", "remove", contact)}
          </li>
        ))}
      </ul>
      {blocked.length > 0 && (
        <details>
          <summary>Blocked ({blocked.length})</summary>
          <ul>
            {blocked.map((contact) => (
              <li key={contact.player} class="buddy-row">
                <Who contact={contact} detail="Blocked" />
                {button("Unblock", "unblock", contact)}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function ShareLink({ children }: { children: ComponentChildren }): JSX.Element {
  const [attempt, refusal] = useAsk();
  const [hint, setHint] = useState<string>();
  const link = `${location.origin}/b/${me.value}`;
  const share = async (): Promise<void> => {
    // Copied first: a browser allows that only while the click is fresh.
    const [copied, shared] = await Promise.all([copyText(link), attempt({ type: "share" })]);
    if (shared) setHint(`${copied ? "Copied. " : ""}Whoever opens it can ask to be your buddy.`);
  };
  return (
    <header class="buddy-row">
      {children}
      <button type="button" disabled={!connected.value} onClick={share}>
        Copy my link
      </button>
      {hint && (
        <input
          class="buddy-link"
          aria-label="Your personal link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <small class="buddy-hint" role="status">
        {hint}
      </small>
      {refusal}
    </header>
  );
}

function Buddy({ contact, button }: { contact: Contact; button: Button }): JSX.Element {
  const { player, name, invitation, lines } = contact;
  const [more, setMore] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const talking = talkingTo.value === player;
  const room = invitation?.room ?? presences.value[player]?.room;
  const unread = lines.filter((line) => line.unread).length;
  const close = (): void => {
    if (talkingTo.peek() === player) talkingTo.value = undefined;
  };
  useEffect(() => close, []);
  const toggle = (): void => {
    talkingTo.value = talking ? undefined : player;
    opener.current?.focus();
  };
  return (
    <li class="buddy-row">
      <Who contact={contact} detail={invitation && `Invites you to ${invitation.game}`} />
      <span class="actions">
        {room && (
          <button
            type="button"
            class="primary"
            aria-label={`Join ${name}`}
            onClick={() => join(contact, room)}
          >
            Join
          </button>
        )}
        <button
          ref={opener}
          type="button"
          aria-label={`Message ${name}${unread ? `, ${unread} unread` : ""}`}
          aria-expanded={talking}
          onClick={toggle}
        >
          Message {unread > 0 && <b class="buddy-unread">{unread}</b>}
        </button>
        <button
          type="button"
          aria-label={`More for ${name}`}
          aria-expanded={more}
          onClick={() => setMore(!more)}
        >
          ⋯
        </button>
      </span>
      {more && (
        <div class="actions buddy-more">
          {button("Remove", "remove", contact)}
          {button("Block", "block", contact)}
        </div>
      )}
      {talking && <Conversation contact={contact} onClose={toggle} />}
    </li>
  );
}
