import type { JSX } from "preact";
import { panelProps, type RoomProps } from "./props.ts";

/** The game's own choices for a seated player, such as a team or a ship. */
export function Picks(room: RoomProps): JSX.Element | null {
  const { Picks } = room.view;
  return Picks && room.scene.seat ? <Picks {...panelProps(room)} /> : null;
}
