import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Outcome, PLAYER_ID, type Standing } from "../../src/wire/buddies.ts";
import { navigate } from "../router.ts";
import { Mascot, Wordmark } from "../ui/brand.tsx";
import { useAsk } from "./parts.tsx";
import { ask, connected, contactOf, me, outage } from "./store.ts";

const TEXTS: Readonly<Record<Standing, string>> = {
  none: "Add them to see when they are online, send messages, and invite them to play.",
  incoming: "They have already asked to be your buddy.",
  outgoing: "Request sent. You will be buddies as soon as they accept.",
  buddy: "You are buddies.",
  blocked: "You have blocked them. You can unblock them in the lobby.",
};

/** Asks only on a click: otherwise any site could make its visitors send a request. */
export function LinkPage({ player }: { player: string }): JSX.Element {
  const [attempt, refusal] = useAsk();
  const [card, setCard] = useState<Outcome>({});
  const valid = PLAYER_ID.test(player);
  const own = player === me.value;
  useEffect(() => {
    if (!valid || !connected.value) return;
    ask(own ? { type: "share" } : { type: "look", player }).then(setCard);
  }, [player, connected.value]);

  const contact = contactOf(player);
  const name = card.name ?? contact?.name;
  const standing = contact?.standing ?? "none";
  const canAsk = name !== undefined && (standing === "none" || standing === "incoming");
  const explain = (): string => {
    if (!valid) return "This link is cut short or mistyped. Ask them for it again.";
    if (own) return "This is your own link. Send it to a friend.";
    return name ? TEXTS[standing] : (outage.value ?? card.refusal ?? "Looking them up…");
  };
  return (
    <main class="message buddy-card">
      <Mascot mood={valid ? "glad" : "lost"} />
      <h1>{name ? <bdi>{name}</bdi> : "Add a buddy"}</h1>
      <p role="status">{explain()}</p>
      {refusal}
      <div class="actions">
        <button type="button" class={canAsk ? undefined : "primary"} onClick={() => navigate("/")}>
          Pick a game
        </button>
        {canAsk && (
          <button
            type="button"
            class="primary"
            onClick={() => attempt({ type: "add", player, name })}
          >
            Add as a buddy
          </button>
        )}
      </div>
      <Wordmark />
    </main>
  );
}
