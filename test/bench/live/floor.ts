// Plays what rooms sent and received again, message for message, through workers/floor.js.

import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { openSocket } from "../../../src/cli/client.ts";
import { sum } from "./figures.ts";
import { Timers } from "./party.ts";
import { watchCpu } from "./processes.ts";

/** Time for every object to be handed its script. */
const LEAD_MS = 500;
const PATIENCE_MS = 10_000;

/** Call straight after `observe`. One tick's frames go in one slot, at the time that the first came. */
export function record(rooms, { began, ms }) {
  const scripts = rooms.map(({ code, players }) => {
    const slots = new Map();
    for (const [socket, { tap }] of players.entries()) {
      for (const { at, bytes, tick } of tap.down) {
        const key = tick ?? `text at ${Math.round(at)}`;
        const slot = slots.get(key) ?? { at: Infinity, sends: [] };
        slot.at = Math.min(slot.at, at - began);
        slot.sends.push([socket, bytes]);
        slots.set(key, slot);
      }
    }
    return {
      path: `/${code}`,
      slots: [...slots.values()].sort((a, b) => a.at - b.at),
      ups: players.map(({ tap }) => tap.up.map(({ at, bytes }) => ({ at: at - began, bytes }))),
    };
  });
  return { scripts, ms };
}

/** Returns the floor's CPU, in percent of a core. Throws unless all of the traffic was carried. */
export async function replay(floor, { scripts, ms }) {
  const sends = scripts.flatMap(({ slots }) => slots.flatMap((slot) => slot.sends));
  const owed = { bytes: sum(sends.map(([, bytes]) => bytes)), messages: sends.length };
  const lines = [];
  const timers = new Timers();
  try {
    for (const { path, ups } of scripts) {
      for (const up of ups) {
        const socket = openSocket(floor.origin.replace("http", "ws") + path);
        lines.push({ socket, up });
        socket.on("message", ({ length }) => {
          owed.bytes -= length;
          owed.messages--;
        });
        await once(socket, "open", { signal: AbortSignal.timeout(PATIENCE_MS) });
      }
    }
    const [startAt, start] = [Date.now() + LEAD_MS, timers.now() + LEAD_MS];
    for (const { socket, up } of lines) {
      for (const { at, bytes } of up)
        timers.after(start + at - timers.now(), () => socket.send(new Uint8Array(bytes)));
    }
    await Promise.all(scripts.map(({ path, slots }) => floor.ask(path, { startAt, slots })));
    await pause(start - timers.now());
    const [began, used] = [timers.now(), watchCpu(floor.pid)];
    await pause(start + ms - began);
    while (owed.messages > 0 && timers.now() < start + ms + PATIENCE_MS) await pause(5);
    // All of the work, over the time that the rooms had for it.
    const cpu = (used().cpu * (timers.now() - began)) / ms;

    await pause(100);
    const answers = await Promise.all(scripts.map(({ path }) => floor.ask(path)));
    const unheard = sum(lines.map(({ up }) => up.length)) - sum(answers.map(({ heard }) => heard));
    if (owed.messages || owed.bytes || unheard)
      throw new Error(`The floor fell short: ${JSON.stringify({ ...owed, unheard })}.`);
    return cpu;
  } finally {
    timers.stop();
    for (const { socket } of lines) socket.close(1000);
  }
}
