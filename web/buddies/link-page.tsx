import type { JSX } from "preact";
import { type Outcome, PLAYER_ID, type Standing } from "../../src/wire/buddies.ts";
import { useAsk, useLoad } from "../asking/hooks.ts";
import { navigate } from "../router.ts";
import { homeLabel } from "../settings.ts";
import { Mascot } from "../ui/brand.tsx";
import { PlayerName } from "../ui/player-name.tsx";
import { Problem } from "../ui/problem.tsx";
import { Wordmark } from "../ui/wordmark.tsx";
import { contactOf } from "./contacts.ts";
import { here } from "./here.ts";
import { connected, me, outage, request } from "./store.ts";

const TEXTS: Readonly<Record<Standing, string>> = {
  none: "Add them to see when they are online, send messages, and invite them to play.",
  incoming: "They have already asked to be your buddy.",
  outgoing: "Request sent. You will be buddies as soon as they accept.",
  buddy: "You are buddies.",
  blocked: "You have blocked them. You can unblock them in the lobby.",
};

/** Asks only on a click: otherwise any site could make its visitors send a request. */
export function LinkPage({ player }: { player: string }): JSX.Element {
  const { pending, problem, ask } = useAsk();
  const valid = PLAYER_ID.test(player);
  const own = player === me.value;
  const card = useLoad<Outcome>(
    async () => (valid ? request(own ? { type: "share" } : { type: "look", player }) : {}),
    `${own} ${connected.value}`,
  );

  const contact = contactOf(player);
  const name = card.value?.name ?? contact?.name;
  const standing = contact?.standing ?? "none";
  const canAsk = name !== undefined && (standing === "none" || standing === "incoming");
  const explain = (): string => {
    if (!valid) return "This link is cut short or mistyped. Ask them for it again.";
    if (own) return "This is your own link. Send it to a friend.";
    return name ? TEXTS[standing] : (outage.value ?? card.refusal?.message ?? "Looking them up…");
  };
  return (
    <main class="message buddy-card">
      <Mascot mood={valid ? "glad" : "lost"} />
      <h1>{name ? <bdi>{name}</bdi> : "Add a buddy"}</h1>
      <p role="status">{explain()}</p>
      {canAsk && <PlayerName lead="They will see you as" />}
      <Problem text={problem} />
      <div class="actions">
        <button type="button" class={canAsk ? undefined : "primary"} onClick={() => navigate("/")}>
          {homeLabel()}
        </button>
        {canAsk && (
          <button
            type="button"
            class="primary"
            aria-busy={pending}
            // A request carries the player's name, so none is sent until they have been shown it.
            disabled={!here.value.name}
            onClick={() => ask(() => request({ type: "add", player, name }))}
          >
            Add as a buddy
          </button>
        )}
      </div>
      <Wordmark />
    </main>
  );
}
