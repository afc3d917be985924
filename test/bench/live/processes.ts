// What Linux says of a process, which costs the process nothing.

import { existsSync, readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(`/proc/${path}`, "utf8");

/** Nothing, if the thread or process has ended since it was listed. */
function readIfAlive(path) {
  try {
    return read(path);
  } catch {
    return "";
  }
}

/** The ids of this process's children that run that program. */
export function childrenNamed(name) {
  if (!existsSync("/proc/self/schedstat")) throw new Error("This part needs Linux's /proc.");
  return readdirSync("/proc").filter((pid) => {
    const [, program, parent] = /^\d+ \((.*)\) \S (\d+)/.exec(readIfAlive(`${pid}/stat`)) ?? [];
    return /^\d+$/.test(pid) && program === name && Number(parent) === process.pid;
  });
}

export function residentBytes(pid) {
  return 1024 * Number(/VmRSS:\s+(\d+)/.exec(read(`${pid}/status`))[1]);
}

/** By thread, the nanoseconds that it has run for, and has waited for a core. */
function threads(pid) {
  return new Map(
    readdirSync(`/proc/${pid}/task`).flatMap((id) => {
      const text = readIfAlive(`${pid}/task/${id}/schedstat`);
      return text ? [[id, text.split(" ").map(Number)]] : [];
    }),
  );
}

/** How long the thread that runs scripts has run for. Exact only while that thread is asleep. */
export function mainThreadMs(pid) {
  return threads(pid).get(`${pid}`)[0] / 1e6;
}

/**
 * Returns a function that gives, in percent of one core since this call: `cpu`, for all threads;
 * `main`, for the one that runs scripts; and `starved`, for which that one was kept from a core.
 */
export function watchCpu(pid) {
  const [before, began] = [threads(pid), performance.now()];
  return () => {
    const [after, ns] = [threads(pid), (performance.now() - began) * 1e6];
    const share = (id, field) =>
      (100 * (after.get(id)[field] - (before.get(id)?.[field] ?? 0))) / ns;
    return {
      cpu: [...after.keys()].reduce((total, id) => total + share(id, 0), 0),
      main: share(`${pid}`, 0),
      starved: share(`${pid}`, 1),
    };
  };
}
