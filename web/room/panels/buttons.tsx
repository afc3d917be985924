// Buttons that several of a room's panels have.

import type { JSX } from "preact";
import { navigate } from "../../router.ts";
import { homeLabel } from "../../settings.ts";
import type { RoomProps } from "./props.ts";
import { RoomButton } from "./room-button.tsx";

export function Leave(): JSX.Element {
  return (
    <button type="button" onClick={() => navigate("/")}>
      {homeLabel("Back to the games")}
    </button>
  );
}

export function TakeSeat({ visit }: Pick<RoomProps, "visit">): JSX.Element | null {
  if (!visit.role.value?.watching) return null;
  return (
    <RoomButton
      visit={visit}
      label="Take a seat"
      class="primary"
      send={(client) => client.setWatching(false)}
    />
  );
}
