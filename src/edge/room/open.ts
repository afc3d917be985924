// Makes a Room from what is stored, on a Platform made of the Durable Object's parts.

import { systemClock } from "../../base/ports.ts";
import { CheckpointError } from "../../match/checkpoint.ts";
import type { Remains } from "../../room/context.ts";
import type { Deliveries } from "../../room/deliveries.ts";
import { reopenedRuleset } from "../../room/options.ts";
import type { Platform } from "../../room/platform.ts";
import type { Store } from "../../room/replays/archive.ts";
import { Room } from "../../room/room.ts";
import type { Alarm } from "../../room/time/pacer.ts";
import type { Env } from "../bindings.ts";
import { type Catalogue, capped } from "../catalogue.ts";
import { type Doors, screener } from "../doors.ts";
import { keepsReplays, replayStore } from "../replay/calls.ts";
import { alarmMs, maxRooms } from "../variables.ts";
import type { RoomLog } from "./log.ts";
import { CALL, FLUSH, type Meter } from "./meter.ts";
import { PAUSED, PermittedAlarm } from "./permit.ts";
import { RoomRelays } from "./relays.ts";
import { DirectoryReports } from "./reports.ts";
import { type RoomStore, type StoredRoom, shelfOf } from "./store.ts";

export interface Parts {
  readonly ctx: DurableObjectState;
  readonly env: Env;
  readonly catalogue: Catalogue;
  readonly doors: Doors<unknown>;
  readonly build: string;
  readonly store: RoomStore;
  readonly alarm: Alarm;
  readonly log: RoomLog;
  readonly deliveries: Deliveries;
  readonly meter: Meter;
}

/** A room takes its answers by callback, so that tests can give them in virtual time. */
export function answering<Question, Answer>(
  ask: ((question: Question) => Promise<Answer>) | undefined,
): ((question: Question, then: (answer: Answer) => void) => void) | undefined {
  return ask && ((question, then) => void ask(question).then(then));
}

export interface OpenRoom {
  readonly room: Room;
  readonly relays: RoomRelays;
  readonly reports: DirectoryReports;
  readonly shelf: string;
}

/** Returns nothing if its game is no longer deployed. `parked` is the row "relays". */
export function openRoom(
  parts: Parts,
  stored: StoredRoom,
  own: Remains,
  parked?: unknown,
): OpenRoom | undefined {
  const { env, catalogue, doors, build, store, alarm, log, deliveries, meter } = parts;
  const { code, options, region = stored.continent } = stored;
  log.code = code;
  const game = catalogue.find(options.game);
  if (!game) return undefined;
  const config = catalogue.config(game, env);
  const ruleset = log.watch(reopenedRuleset(capped(game, env), config, options));
  const [a, b, c, d] = crypto.getRandomValues(new Int32Array(4));
  const reports = new DirectoryReports(env, code, region);
  const shelf = shelfOf(stored);
  const relays = new RoomRelays({ ...parts, code, region, room: () => room }, parked);
  const remains = { ...own, sockets: [...(own.sockets ?? []), ...relays.sockets] };
  const storeReplay: Store = (...piece) => {
    meter.add(FLUSH);
    return replayStore(env)(...piece);
  };
  meter.open(remains.checkpoint);
  const paused = maxRooms(env) === 0 ? PAUSED : undefined;
  const platform: Platform = {
    ...systemClock(Date.now),
    alarm: new PermittedAlarm(relays.following(alarm), { env, meter }, code, (reason) =>
      room.turnAway({ why: "over-quota", reason }),
    ),
    remind: (at) => alarm.set(at),
    alarmMs: alarmMs(env),
    get paused() {
      return paused ?? meter.paused;
    },
    get resumesAt() {
      return paused ? undefined : meter.resumesAt;
    },
    build,
    code,
    deliveries,
    wantsResults: doors.onFinish !== undefined,
    archive: keepsReplays(env) ? { shelf, store: storeReplay } : undefined,
    seed: [a, b, c, d],
    ruleset: (...choice) => log.watch(catalogue.ruleset(env, ...choice)),
    save: ({ checkpoint, group, options: changed, deliveries }, confirmed, durable) => {
      const rows = {
        checkpoint: meter.stow(checkpoint),
        ...(group && { group }),
        ...(deliveries && { deliveries }),
        ...(changed && { room: { ...stored, options: changed } }),
      };
      void store.save(rows, confirmed).then((saved) => saved && durable());
    },
    screen: answering(screener(doors, env, code)),
    report(report) {
      meter.add(CALL);
      void reports.send(report);
    },
    log: (entry) => log.write(entry),
  };
  let room: Room;
  try {
    room = new Room(platform, ruleset, options, remains);
  } catch (error) {
    if (!(error instanceof CheckpointError)) throw error;
    log.write({ event: "checkpoint-unreadable", game: game.id, error });
    const setAside = remains.checkpoint;
    void store.put("checkpoint-unreadable", setAside);
    room = new Room(platform, ruleset, options, { ...remains, checkpoint: undefined, setAside });
    room.save(false);
  }
  meter.attach({ code, unpermitted: () => !!room.clock, refresh: () => room.refresh() });
  relays.resume();
  return { room, relays, reports, shelf };
}
