import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hrefOf } from "../../address.ts";
import { useAsk } from "../../asking/hooks.ts";
import { InviteBuddies } from "../../buddies/index.tsx";
import { PANE } from "../../dev/pane-name.ts";
import { whoCanSee } from "../../replay/words.ts";
import { navigate } from "../../router.ts";
import { Problem } from "../../ui/problem.tsx";
import type { RoomProps } from "./props.ts";
import { Picks } from "./view-parts.tsx";

/** Where a player changes their name or a pick, gives up their seat, or leaves. */
export function Menu({ onClose, ...room }: RoomProps & { onClose(): void }): JSX.Element {
  const { visit } = room;
  const { name = "", watching = false, named } = visit.role.value ?? {};
  // Until it is edited the field follows the name, or Done would undo another tab's rename.
  const [typed, setTyped] = useState<string>();
  const { pending, problem, ask } = useAsk();
  const rename = async (): Promise<void> => {
    if (typed !== undefined && typed !== name) await visit.rename(typed);
  };
  const save = (event: Event): void => {
    event.preventDefault();
    ask(rename, onClose);
  };
  const toggleSeat = (): void =>
    ask(
      () => rename().then(() => visit.request((client) => client.setWatching(!watching))),
      onClose,
    );
  return (
    <form onSubmit={save}>
      <label>
        Your name
        <input
          value={typed ?? name}
          onInput={(e) => setTyped(e.currentTarget.value)}
          readOnly={named}
          maxLength={120}
          autocomplete="nickname"
          dir="auto"
        />
      </label>
      {named && <small>Your name comes from your account.</small>}
      {visit.replays.value && <small>{whoCanSee(visit.replays.value)}</small>}
      <Problem text={problem} />
      <Picks {...room} />
      <InviteBuddies />
      {visit.replays.value && (
        <button
          type="button"
          onClick={() =>
            ask(rename, () => {
              visit.dialog.value = "replays";
            })
          }
        >
          {visit.replays.value.clips ? "Replays and clips" : "Replays"}
        </button>
      )}
      {import.meta.env.EDGECADE_DEVELOPMENT && !PANE && (
        <button
          type="button"
          onClick={() =>
            visit.client.leave().then(() => location.assign(hrefOf(`/dev/${visit.code}`)))
          }
        >
          Side by side
        </button>
      )}
      <div class="actions">
        <button type="button" class="danger" onClick={() => navigate("/")}>
          Leave room
        </button>
        <button type="button" onClick={toggleSeat}>
          {watching ? "Take a seat" : "Just watch"}
        </button>
        <button type="submit" class="primary" aria-busy={pending}>
          Done
        </button>
      </div>
    </form>
  );
}
