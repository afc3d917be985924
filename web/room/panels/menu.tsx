import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { InviteBuddies } from "../../buddies/index.tsx";
import { navigate } from "../../router.ts";
import { Picks } from "./picks.tsx";
import type { RoomProps } from "./props.ts";

/** Where a player changes their name or a pick, gives up their seat, or leaves. */
export function Menu({ onClose, ...room }: RoomProps & { onClose(): void }): JSX.Element {
  const { visit } = room;
  const field = useRef<HTMLInputElement>(null);
  const { name = "", watching = false } = visit.role.value ?? {};
  const save = (event: Event): void => {
    event.preventDefault();
    if (field.current && field.current.value !== name) visit.rename(field.current.value);
    onClose();
  };
  const toggleSeat = (event: Event): void => {
    visit.client.setWatching(!watching);
    save(event);
  };
  return (
    <form onSubmit={save}>
      <label>
        Your name
        <input ref={field} defaultValue={name} maxLength={120} autocomplete="nickname" dir="auto" />
      </label>
      <Picks {...room} />
      <InviteBuddies />
      <div class="actions">
        <button type="button" class="danger" onClick={() => navigate("/")}>
          Leave room
        </button>
        <button type="button" onClick={toggleSeat}>
          {watching ? "Take a seat" : "Just watch"}
        </button>
        <button type="submit" class="primary">
          Done
        </button>
      </div>
    </form>
  );
}
