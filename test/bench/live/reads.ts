import { Agent, get } from "node:http";
import { Timers } from "./party.ts";

const CONNECTIONS = 32;
/** Past this many unanswered, no more are sent, so the run ends even if the server cannot keep up. */
const MAX_WAITING = 500;

/**
 * Reads a URL at a steady rate, whether or not earlier reads have been answered. Returns a function
 * that stops, and gives each answer's `{ status, ms }`.
 */
export function keepReading(url, perSecond) {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const timers = new Timers();
  const answers = [];
  const began = timers.now();
  let [due, sent] = [0, 0];
  const read = () => {
    const at = timers.now();
    const note = (status) => answers.push({ status, ms: timers.now() - at });
    sent++;
    get(url, { agent }, (response) =>
      response.resume().on("end", () => note(response.statusCode)),
    ).on("error", () => note(0));
  };
  timers.every(2, () => {
    for (; due < ((timers.now() - began) * perSecond) / 1000; due++) {
      if (sent - answers.length < MAX_WAITING) read();
    }
  });
  return () => {
    timers.stop();
    for (const waiting of Object.values(agent.requests).flat()) waiting.destroy();
    agent.destroy();
    return [...answers];
  };
}
