import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Contact, Standing } from "../../src/wire/buddies.ts";
import { useAsk } from "../asking/hooks.ts";
import { Problem } from "../ui/problem.tsx";
import { buddies, contactOf } from "./contacts.ts";
import { Who } from "./parts.tsx";
import { me, outage, presences, request } from "./store.ts";

/** After this, the same buddy can be nudged again. */
const INVITED_MS = 10_000;

const LABELS: Readonly<Record<Standing, string>> = {
  none: "Add buddy",
  incoming: "Accept buddy",
  outgoing: "Request sent",
  buddy: "Buddy",
  blocked: "Blocked",
};

// Both buttons use aria-disabled, since a disabled one would drop the keyboard's place.

export function AddBuddy({ player, name }: { player: string; name: string }): JSX.Element | null {
  const { pending, problem, ask } = useAsk();
  if (!me.value || player === me.value) return null;
  const standing = contactOf(player)?.standing ?? "none";
  const open = standing === "none" || standing === "incoming";
  return (
    <>
      <button
        type="button"
        class={open ? "buddy-add" : "buddy-add spent"}
        aria-busy={pending}
        aria-label={`${LABELS[standing]}: ${name}`}
        aria-disabled={!open}
        onClick={() => open && ask(() => request({ type: "add", player, name }))}
      >
        {LABELS[standing]}
      </button>
      <Problem text={problem} />
    </>
  );
}

export function InviteBuddies(): JSX.Element {
  const online = buddies.value.filter(({ player }) => presences.value[player]);
  const nobody = buddies.value.length
    ? "None of your buddies is online."
    : "No buddies yet. Add someone from this room, or send your link from the lobby.";
  return (
    <section class="buddy-group" aria-label="Invite a buddy">
      <h3>Invite a buddy</h3>
      {online.length === 0 && <small>{outage.value ?? nobody}</small>}
      <ul>
        {online.map((contact) => (
          <Invitee key={contact.player} contact={contact} />
        ))}
      </ul>
    </section>
  );
}

function Invitee({ contact }: { contact: Contact }): JSX.Element {
  const { pending, problem, ask } = useAsk();
  const [invited, setInvited] = useState(false);
  useEffect(() => {
    const timer = invited ? setTimeout(() => setInvited(false), INVITED_MS) : undefined;
    return () => clearTimeout(timer);
  }, [invited]);
  const label = invited ? "Invited" : "Invite";
  return (
    <li class="buddy-row">
      <Who contact={contact} />
      <button
        type="button"
        aria-label={`${label} ${contact.name}`}
        aria-disabled={invited}
        aria-busy={pending}
        class={invited ? "spent" : undefined}
        onClick={() =>
          invited ||
          ask(
            () => request({ type: "invite", player: contact.player }),
            () => setInvited(true),
          )
        }
      >
        {label}
      </button>
      <Problem text={problem} />
    </li>
  );
}
