// What pages use of buddies. Each piece loads when it is first shown, so none delays a game.

import type { FunctionComponent } from "preact";
import { settings } from "../settings.ts";
import { lazy } from "../ui/lazy.tsx";

/** As `lazy`, but it shows nothing on a site that has turned buddies off. */
const part: typeof lazy = (load, options) => {
  const Part = lazy(load, options);
  return (props) => (settings.buddies ? <Part {...props} /> : null);
};

/** For a room's list of people. Shows nothing beside yourself. */
export const AddBuddy: FunctionComponent<{ player: string; name: string }> = part(
  async () => (await import("./in-room.tsx")).AddBuddy,
  { quiet: true },
);

/** For a room's menu and its Invite dialog. It holds no form, so it may sit inside one. */
export const InviteBuddies: FunctionComponent = part(
  async () => (await import("./in-room.tsx")).InviteBuddies,
);

export const BuddyPanel: FunctionComponent = part(async () => (await import("./panel.tsx")).Panel);

/** For the lobby's heading. It leads to the panel, which on a phone is a long way down. */
export const BuddyShortcut: FunctionComponent = part(
  async () => (await import("./panel.tsx")).Shortcut,
  { quiet: true },
);
