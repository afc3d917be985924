// What the buttons of the room's bar open.

import type { JSX } from "preact";
import { changeGameLabel } from "../../settings.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { lazy } from "../../ui/lazy.tsx";
import type { RoomProps } from "./props.ts";

export { Chat } from "./chat.tsx";

const DIALOGS = {
  invite: { title: "Invite", Body: lazy(async () => (await import("./invite.tsx")).Invite) },
  people: { title: "People", Body: lazy(async () => (await import("./people.tsx")).People) },
  game: {
    get title(): string {
      return changeGameLabel();
    },
    Body: lazy(async () => (await import("./change-game.tsx")).ChangeGame),
  },
  replays: {
    title: "Replays",
    Body: lazy(async () => (await import("../../replay/in-room.tsx")).Replays),
  },
  menu: { title: "Menu", Body: lazy(async () => (await import("./menu.tsx")).Menu) },
};

export function Modal({
  name,
  ...props
}: RoomProps & { readonly name: keyof typeof DIALOGS; onClose(): void }): JSX.Element {
  const { title, Body } = DIALOGS[name];
  return (
    <Dialog title={title} onClose={props.onClose}>
      <Body {...props} />
    </Dialog>
  );
}
