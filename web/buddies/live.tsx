import type { JSX } from "preact";
import { lazy } from "../ui/lazy.tsx";
import { Notices } from "../ui/notices.tsx";
import { contacts } from "./store.ts";

const Toasts = lazy(async () => (await import("./toasts.tsx")).Toasts, { quiet: true });

/** A place for what the socket may bring. A player who has no buddies loads no more than this. */
export function BuddyToasts(): JSX.Element {
  return (
    <Notices>
      <div class="buddy-toasts" role="log" aria-label="Buddy notifications">
        {contacts.value.length > 0 && <Toasts />}
      </div>
    </Notices>
  );
}
