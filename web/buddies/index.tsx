// What pages use of buddies. Each piece loads when it is first shown, so none delays a game.

import type { FunctionComponent } from "preact";
import { lazy } from "../ui/lazy.tsx";

export { reportHere } from "./here.ts";

/** For a room's list of people. Shows nothing beside yourself. */
export const AddBuddy: FunctionComponent<{ player: string; name: string }> = lazy(
  async () => (await import("./in-room.tsx")).AddBuddy,
  { quiet: true },
);

/** For a room's menu and its Invite dialog. It holds no form, so it may sit inside one. */
export const InviteBuddies: FunctionComponent = lazy(
  async () => (await import("./in-room.tsx")).InviteBuddies,
);

export const BuddyPanel: FunctionComponent = lazy(async () => (await import("./panel.tsx")).Panel);

/** For the lobby's heading. It leads to the panel, which on a phone is a long way down. */
export const BuddyShortcut: FunctionComponent = lazy(
  async () => (await import("./panel.tsx")).Shortcut,
  { quiet: true },
);

/** The page at /b/:id. */
export const BuddyLinkPage: FunctionComponent<{ player: string }> = lazy(
  async () => (await import("./link-page.tsx")).LinkPage,
);
