import { type Signal, signal } from "@preact/signals";

/** Whether this tab is on show. What arrives while it is not has not been read. */
export const visible: Signal<boolean> = signal(!document.hidden);

document.addEventListener("visibilitychange", () => {
  visible.value = !document.hidden;
});
