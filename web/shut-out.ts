import { type Signal, signal } from "@preact/signals";
import { nameFor } from "./api.ts";
import { browserKey } from "./identity.ts";

/** The server's reason for refusing this page's sockets, while it is one that its owner must mend. */
export const shutOut: Signal<string | undefined> = signal();

/** A browser is not told why a socket was refused. A POST meets the same guard, and a GET does not. */
export async function askWhyShutOut(): Promise<void> {
  shutOut.value = await nameFor(browserKey(), undefined).then(
    () => undefined,
    ({ code, message }) => (["foreign-origin", "bad-config"].includes(code) ? message : undefined),
  );
}
