import type { JSX } from "preact";
import { lazy } from "../ui/lazy.tsx";
import { Notices } from "../ui/notices.tsx";
import { contacts } from "./store.ts";

const Toasts = lazy(async () => (await import("./toasts.tsx")).Toasts, { quiet: true });

/** All of buddies that a player who has none loads: the socket, and a place for what it may bring. */
export function ToastLog(): JSX.Element {
  return (
    <Notices>
      <div class="buddy-toasts" role="log" aria-label="Buddy notifications">
        {contacts.value.length > 0 && <Toasts />}
      </div>
    </Notices>
  );
}
