import { systemClock } from "../../base/ports.ts";
import type { Courier } from "../../room/deliveries.ts";
import type { Env } from "../bindings.ts";
import type { Doors } from "../doors.ts";
import type { RoomAlarm } from "./alarm.ts";
import type { RoomLog } from "./log.ts";
import type { RoomStore } from "./store.ts";

interface Parts {
  readonly env: Env;
  readonly doors: Doors<unknown>;
  readonly store: RoomStore;
  readonly alarm: RoomAlarm;
  readonly log: RoomLog;
}

/** Carries a room's deliveries to where they go on Cloudflare. */
export function courier({ env, doors, store, alarm, log }: Parts): Courier {
  return {
    ...systemClock(() => Date.now()),
    send({ body }) {
      if (!doors.onFinish) throw new Error("This deployment has no onFinish.");
      return doors.onFinish(JSON.parse(String(body)), env);
    },
    save: (row, done) => void store.put("deliveries", row).then(done),
    remind: () => alarm.arm(),
    log: (entry) => (entry.event === "delivery-failed" ? log.sparingly(entry) : log.alert(entry)),
  };
}
