import { systemClock } from "../../base/ports.ts";
import type { Courier } from "../../room/deliveries.ts";
import { type Parcel, storeParcel } from "../../room/replays/archive.ts";
import type { Env } from "../bindings.ts";
import type { Doors } from "../doors.ts";
import { replayStore } from "../replay/calls.ts";
import { within } from "../stubs.ts";
import type { RoomAlarm } from "./alarm.ts";
import type { RoomLog } from "./log.ts";
import { FLUSH, type Meter } from "./meter.ts";
import type { RoomStore } from "./store.ts";

const REPLAY_WAIT_MS = 2000;

interface Parts {
  readonly env: Env;
  readonly doors: Doors<unknown>;
  readonly store: RoomStore;
  readonly alarm: RoomAlarm;
  readonly log: RoomLog;
  readonly meter: Meter;
}

/** Carries a room's deliveries to where they go on Cloudflare. */
export function courier({ env, doors, store, alarm, log, meter }: Parts): Courier {
  let storing: Promise<unknown> | undefined;
  return {
    ...systemClock(() => Date.now()),
    async send({ to, body }) {
      if (to === "replay") {
        meter.add(FLUSH);
        storing = storeParcel(body as Parcel, replayStore(env));
        return storing;
      }
      if (!doors.onFinish) throw new Error("This deployment has no onFinish.");
      // A match's replay leaves just before its result, whose link to it should work at once.
      if (storing) await within(REPLAY_WAIT_MS, storing).catch(() => {});
      return doors.onFinish(JSON.parse(String(body)), env);
    },
    save: (row, done) => void store.put("deliveries", row).then(done),
    remind: () => alarm.arm(),
    log: (entry) => (entry.event === "delivery-dropped" ? log.alert(entry) : log.sparingly(entry)),
  };
}
