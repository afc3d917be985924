// The buttons of the room's bar, and the dialogs that they open.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keysOf } from "../../kit/controls.ts";
import { changeGameLabel, settings } from "../../settings.ts";
import { Icon, type IconName } from "../../ui/icon.tsx";
import { lazy } from "../../ui/lazy.tsx";
import type { DialogName, Visit } from "../visit.ts";
import { EarlyField, type EarlyLine } from "./early-line.tsx";
import type { RoomProps } from "./props.ts";
import { Ticker, unreadLines } from "./ticker.tsx";
import { FullscreenToggle, SoundToggle } from "./toggles.tsx";

const Chat = lazy(async () => (await import("./dialogs.tsx")).Chat, {
  ready: true,
  Meanwhile: EarlyField,
});
const Modal = lazy(async () => (await import("./dialogs.tsx")).Modal, { ready: true });

interface ToolProps {
  readonly visit: Visit;
  readonly opens: DialogName;
  readonly icon: IconName;
  readonly text: string;
  readonly label?: string;
  readonly count?: number;
}

function Tool({ visit, opens, icon, text, label = text, count = 0 }: ToolProps): JSX.Element {
  const open = visit.dialog.value === opens;
  const toggle = (): void => {
    visit.dialog.value = open ? undefined : opens;
  };
  return (
    <button
      type="button"
      class={`tool ${opens}-tool`}
      title={label}
      aria-label={count > 0 ? `${label}, ${count} unread` : label}
      aria-haspopup="dialog"
      aria-expanded={open}
      onClick={toggle}
    >
      <Icon name={icon} />
      <bdi translate={opens !== "menu"}>{text}</bdi>
      {count > 0 && <b class="badge">{count}</b>}
    </button>
  );
}

export function Tools({ visit }: { visit: Visit }): JSX.Element {
  const { name = "" } = visit.role.value ?? {};
  return (
    <nav aria-label="Room">
      <Tool visit={visit} opens="invite" icon="share" text="Invite" />
      {visit.mayManage && <Tool visit={visit} opens="game" icon="game" text={changeGameLabel()} />}
      <Tool visit={visit} opens="people" icon="people" text="People" />
      {settings.chat && (
        <Tool visit={visit} opens="chat" icon="chat" text="Chat" count={unread(visit)} />
      )}
      {visit.replays.value && <Tool visit={visit} opens="replays" icon="replay" text="Replays" />}
      <SoundToggle />
      <FullscreenToggle />
      <Tool visit={visit} opens="menu" icon="menu" text={name} label={`Menu for ${name}`} />
    </nav>
  );
}

function unread(visit: Visit): number {
  const own = visit.role.value?.player;
  return unreadLines(visit).filter(({ player }) => player !== own).length;
}

/** The chat while it is open, and otherwise its new lines. */
export function ChatOrTicker({ visit, view }: RoomProps): JSX.Element {
  const [closeOnSend, setCloseOnSend] = useState(false);
  const [early] = useState<EarlyLine>({ text: "", sent: false });
  const chatting = visit.dialog.value === "chat";
  useEffect(() => {
    if (!chatting) setCloseOnSend(false);
  }, [chatting]);
  useEffect(() => {
    const taken = view.controls.some((control) => keysOf(control).includes("Enter"));
    if (taken || view.Screen) return undefined;
    const openChat = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || event.repeat || event.target !== document.body) return;
      event.preventDefault();
      setCloseOnSend(true);
      visit.dialog.value = "chat";
    };
    addEventListener("keydown", openChat);
    return () => removeEventListener("keydown", openChat);
  }, [visit, view]);

  if (chatting)
    return (
      <Chat
        visit={visit}
        early={early}
        closeOnSend={closeOnSend}
        onClose={() => close(visit, "chat")}
      />
    );
  return <Ticker visit={visit} lines={unreadLines(visit)} />;
}

/** The modal dialog that is open, if any. */
export function OpenDialog(room: RoomProps): JSX.Element | null {
  const name = room.visit.dialog.value;
  if (!name || name === "chat") return null;
  return <Modal key={name} {...room} name={name} onClose={() => close(room.visit, name)} />;
}

function close({ dialog }: Visit, name: DialogName): void {
  // The browser's close event comes late, when another dialog may already have been opened.
  if (dialog.value === name) dialog.value = undefined;
}
