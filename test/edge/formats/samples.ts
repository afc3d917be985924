// Puts a sample from test/formats back into storage, as if a deploy had just replaced its writer.

import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { beforeEach, onTestFinished, vi } from "vitest";

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

// The test runner waits for ever for a line that an object logs as it is being aborted.
beforeEach(() => {
  for (const level of ["log", "warn", "error"]) {
    vi.spyOn(console, level).mockImplementation(() => {});
  }
});

/** No other number in a sample is as large as a date in milliseconds. */
const EARLIEST_DATE = Date.UTC(2020, 0);

/**
 * Restores what JSON cannot hold, and moves every date so that the sample is `ageMs` old. Turning the
 * clock back instead would not do: the platform's alarms follow the real one.
 */
export function revive(sample, ageMs = 0) {
  const shiftMs = Date.now() - ageMs - sample.savedAt;
  const visit = (value) => {
    if (typeof value === "number") return value >= EARLIEST_DATE ? value + shiftMs : value;
    if (typeof value !== "object" || value === null) return value;
    if (value.$undefined) return undefined;
    if (value.$int32) return Int32Array.from(value.$int32);
    if (Array.isArray(value)) return value.map(visit);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, visit(inner)]));
  };
  return visit(sample);
}

/** `objects` has the rows and the alarm of each object, by its name. */
export async function store(namespace, objects) {
  const each = (work) =>
    Promise.all(
      Object.entries(objects).map(([name, object]) =>
        runInDurableObject(namespace.getByName(name), (_, { storage }) => work(storage, object)),
      ),
    );
  // Otherwise an object's alarm could go off in a later test, and write over that test's sample.
  onTestFinished(async () => {
    await each((storage) => storage.deleteAll());
    await abortAllDurableObjects();
  });
  await each((storage, { rows }) => storage.put(rows));
  // An object reads its storage when it starts.
  await abortAllDurableObjects();
  await each((storage, { alarm }) => alarm && storage.setAlarm(alarm));
}
