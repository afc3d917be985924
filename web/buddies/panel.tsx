import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Contact, Standing } from "../../src/wire/buddies.ts";
import { SERVER } from "../address.ts";
import { useAsk } from "../asking/hooks.ts";
import { copyText } from "../clipboard.ts";
import { settings } from "../settings.ts";
import { Icon } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Problem } from "../ui/problem.tsx";
import { buddies, invitationOf, join, mayEnter, talkingTo } from "./contacts.ts";
import { type Change, ChangeButton, Who } from "./parts.tsx";
import { connected, contacts, me, newsOf, outage, presences, request } from "./store.ts";

const Conversation = lazy(async () => (await import("./conversation.tsx")).Conversation, {
  ready: true,
});

type Button = (label: Change, contact: Contact) => JSX.Element;

const HEADING_ID = "buddies";

/** Says what is waiting in the panel, and goes there. */
export function Shortcut(): JSX.Element {
  const online = buddies.value.filter(({ player }) => presences.value[player]).length;
  const waiting = contacts.value.filter(
    (contact) => newsOf(contact).length > 0 || invitationOf(contact),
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
  const [problem, setProblem] = useState<string>();
  const heading = useRef<HTMLHeadingElement>(null);
  const all = (wanted: Standing): Contact[] => contacts.value.filter((c) => c.standing === wanted);
  const online = buddies.value.filter(({ player }) => presences.value[player]).length;
  const blocked = all("blocked");

  const button: Button = (label, contact) => (
    <ChangeButton
      label={label}
      contact={contact}
      // The row is about to go, and would take the keyboard's place with it.
      onRequest={() => heading.current?.focus({ preventScroll: true })}
      onProblem={setProblem}
    />
  );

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
      <Problem text={problem} />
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
              {button("Block", contact)}
              {button("Decline", contact)}
              {button("Accept", contact)}
            </span>
          </li>
        ))}
        {buddies.value.map((contact) => (
          <Buddy key={contact.player} contact={contact} button={button} />
        ))}
        {all("outgoing").map((contact) => (
          <li key={contact.player} class="buddy-row">
            <Who contact={contact} detail="Request sent" />
            {button("Withdraw", contact)}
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
                {button("Unblock", contact)}
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}

function ShareLink({ children }: { children: ComponentChildren }): JSX.Element {
  const { pending, problem, ask } = useAsk();
  const [hint, setHint] = useState<string>();
  const link = `${SERVER}/b/${me.value}`;
  const share = (): void =>
    ask(
      // Copied first: a browser allows that only while the click is fresh.
      () => Promise.all([copyText(link), request({ type: "share" })]),
      ([copied]) =>
        setHint(`${copied ? "Copied. " : ""}Whoever opens it can ask to be your buddy.`),
    );
  return (
    <header class="buddy-row">
      {children}
      <button type="button" disabled={!connected.value} aria-busy={pending} onClick={share}>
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
      <Problem text={problem} />
    </header>
  );
}

function Buddy({ contact, button }: { contact: Contact; button: Button }): JSX.Element {
  const { player, name, lines } = contact;
  const invitation = invitationOf(contact);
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
        {room && mayEnter(room) && (
          <button
            type="button"
            class="primary"
            aria-label={`Join ${name}`}
            onClick={() => join(contact, room)}
          >
            Join
          </button>
        )}
        {settings.chat && (
          <button
            ref={opener}
            type="button"
            aria-label={`Message ${name}${unread ? `, ${unread} unread` : ""}`}
            aria-expanded={talking}
            onClick={toggle}
          >
            Message {unread > 0 && <b class="buddy-unread">{unread}</b>}
          </button>
        )}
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
          <small>Either one deletes your messages.</small>
          {button("Remove", contact)}
          {button("Block", contact)}
        </div>
      )}
      {talking && <Conversation contact={contact} onClose={toggle} />}
    </li>
  );
}
