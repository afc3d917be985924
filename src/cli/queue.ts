// Wrangler starts a build for each file that changes, and stops none. Side by side, they would delete
// each other's files, and the one that read the oldest sources might finish last.

import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type LockOptions, lock } from "proper-lockfile";

/** A lock is taken over 10 s after its holder was killed. One that was only stalled goes on. */
const LOCK: LockOptions = {
  retries: { retries: 6000, minTimeout: 100, factor: 1 },
  onCompromised: () => {},
};

/**
 * Runs `make` while no other process is making that folder. Builds that are `alike` stand in for each
 * other: one is skipped if another began, and succeeded, while it waited.
 */
export async function inQueue(
  folder: string,
  alike: boolean,
  make: () => Promise<void>,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, "last-build.txt");
  const last = (): string[] => readFileSync(path, { encoding: "utf8", flag: "a+" }).split(" ");
  const [before] = last();
  const release = await lock(path, LOCK);
  try {
    const [id, standsIn] = last();
    if (alike && standsIn && id !== before) return;
    writeFileSync(path, randomUUID());
    await make();
    if (alike) appendFileSync(path, " alike");
  } finally {
    await release().catch(() => {});
  }
}
