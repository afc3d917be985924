// The buttons of the room's bar, and the panels that they open.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { keysOf } from "../kit/controls.ts";
import { Dialog } from "../ui/dialog.tsx";
import { Icon, type IconName } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Chat, heard, Ticker } from "./chat.tsx";
import { Menu } from "./menu.tsx";
import type { Showing } from "./picks.tsx";
import { FullscreenToggle, SoundToggle } from "./toggles.tsx";
import type { Panel, Visit } from "./visit.ts";

const DIALOGS = {
  share: { title: "Invite", Body: lazy(async () => (await import("./share.tsx")).Share) },
  people: { title: "People", Body: lazy(async () => (await import("./people.tsx")).People) },
  host: { title: "Change game", Body: lazy(async () => (await import("./host.tsx")).Host) },
  menu: { title: "Menu", Body: Menu },
};

interface ToolProps {
  readonly visit: Visit;
  readonly opens: Panel;
  readonly icon: IconName;
  readonly text: string;
  readonly label?: string;
  readonly count?: number;
}

function Tool({ visit, opens, icon, text, label = text, count = 0 }: ToolProps): JSX.Element {
  const open = visit.panel.value === opens;
  const toggle = (): void => {
    visit.panel.value = open ? undefined : opens;
  };
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={count > 0 ? `${label}, ${count} unread` : label}
      aria-haspopup="dialog"
      aria-expanded={open}
      onClick={toggle}
    >
      <Icon name={icon} />
      <bdi>{text}</bdi>
      {count > 0 && <b class="badge">{count}</b>}
    </button>
  );
}

export function Tools({ visit }: { visit: Visit }): JSX.Element {
  const { name = "", host } = visit.role.value ?? {};
  return (
    <nav aria-label="Room">
      <Tool visit={visit} opens="share" icon="share" text="Invite" />
      {host && <Tool visit={visit} opens="host" icon="game" text="Change game" />}
      <Tool visit={visit} opens="people" icon="people" text="People" />
      <Tool visit={visit} opens="chat" icon="chat" text="Chat" count={unread(visit)} />
      <SoundToggle />
      <FullscreenToggle />
      <Tool visit={visit} opens="menu" icon="menu" text={name} label={`Menu for ${name}`} />
    </nav>
  );
}

function unread(visit: Visit): number {
  const own = visit.role.value?.player;
  return heard(visit).filter(({ id, player }) => id > visit.chatRead.value && player !== own)
    .length;
}

export function Panels(showing: Showing): JSX.Element {
  const { visit, view } = showing;
  const panel = visit.panel.value;
  const [brief, setBrief] = useState(false);
  const close = (): void => {
    // A dialog reports its closing late, by when another may be open.
    if (visit.panel.value === panel) visit.panel.value = undefined;
  };
  const chatting = panel === "chat";
  const lastLine = visit.chat.value.at(-1)?.id ?? 0;
  useEffect(() => {
    if (chatting) visit.chatRead.value = lastLine;
    else setBrief(false);
  }, [chatting, lastLine]);
  useEffect(() => {
    if (view.controls.some((control) => keysOf(control).includes("Enter"))) return undefined;
    const openChat = (event: KeyboardEvent): void => {
      if (event.key !== "Enter" || event.repeat || event.target !== document.body) return;
      event.preventDefault();
      setBrief(true);
      visit.panel.value = "chat";
    };
    addEventListener("keydown", openChat);
    return () => removeEventListener("keydown", openChat);
  }, [visit, view]);

  if (chatting) return <Chat visit={visit} brief={brief} onClose={close} />;
  const dialog = panel && DIALOGS[panel];
  return (
    <>
      <Ticker visit={visit} lines={heard(visit).filter(({ id }) => id > visit.chatRead.value)} />
      {dialog && (
        <Dialog key={panel} title={dialog.title} onClose={close}>
          <dialog.Body {...showing} onClose={close} />
        </Dialog>
      )}
    </>
  );
}
