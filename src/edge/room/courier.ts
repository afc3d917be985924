import { systemClock } from "../../base/ports.ts";
import type { Courier, Deliveries } from "../../room/deliveries.ts";
import { type Parcel, storeParcel } from "../../room/replays/archive.ts";
import type { MatchResult } from "../../room/results/result.ts";
import type { Env } from "../bindings.ts";
import type { Doors } from "../doors.ts";
import { findReplay, replayIdIn, replayStore } from "../replay/calls.ts";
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
  let storing: { readonly id: string; readonly kept: Promise<unknown> } | undefined;
  /** Whether a replay is not stored, and is not on its way either. Rejects if that cannot be told soon. */
  const isLost = async (id: string, waiting: Pick<Deliveries, "has">): Promise<boolean> => {
    // A match's replay leaves just before its result, whose link to it should work at once.
    if (storing?.id === id ? await storing.kept : waiting.has(id)) return false;
    // If only its last piece was refused, the rest still plays.
    meter.add({ requests: 1 });
    return !(await findReplay(env, id));
  };
  return {
    ...systemClock(() => Date.now()),
    async send({ to, id, body }, waiting) {
      if (to === "replay") {
        meter.add(FLUSH);
        storing = { id, kept: storeParcel(body as Parcel, replayStore(env)) };
        return storing.kept;
      }
      if (!doors.onFinish) throw new Error("This deployment has no onFinish.");
      const result: MatchResult = JSON.parse(String(body));
      const { replay, ...unlinked } = result;
      const lost =
        replay &&
        (await within(REPLAY_WAIT_MS, isLost(replayIdIn(replay), waiting)).catch(() => false));
      return doors.onFinish(lost ? unlinked : result, env);
    },
    save: (row, done) => void store.put("deliveries", row).then(done),
    remind: () => alarm.arm(),
    log: (entry) => (entry.event === "delivery-dropped" ? log.alert(entry) : log.sparingly(entry)),
  };
}
