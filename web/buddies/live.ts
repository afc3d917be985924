// The pieces that a room needs, as one chunk.

export { AddBuddy, InviteBuddies } from "./in-room.tsx";
export { Toasts } from "./toasts.tsx";
