import { useEffect } from "preact/hooks";

/** Safari grants a lock only within one of these gestures. */
const GESTURES = ["pointerup", "touchend", "keydown"];

/** A phone would dim on someone who is watching, or using a gamepad. */
export function useScreenOn(wanted: boolean): void {
  useEffect(() => {
    const over = new AbortController();
    if (wanted) keepScreenOn(over.signal);
    return () => over.abort();
  }, [wanted]);
}

/** Until `signal` aborts. */
export function keepScreenOn(signal: AbortSignal): void {
  let lock: WakeLockSentinel | undefined;
  const isWanted = (): boolean => !signal.aborted && !document.hidden && (!lock || lock.released);
  const request = async (): Promise<void> => {
    if (!isWanted()) return;
    // Plain http has no wake lock, and a low battery is refused one.
    const granted = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (isWanted()) lock = granted;
    else void granted?.release();
  };
  void request();
  // The browser lets go whenever the tab is hidden.
  for (const type of ["visibilitychange", ...GESTURES])
    document.addEventListener(type, request, { signal, capture: true });
  signal.addEventListener("abort", () => lock?.release());
}
