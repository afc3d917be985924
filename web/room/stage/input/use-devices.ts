import { useLayoutEffect, useState } from "preact/hooks";
import type { Devices } from "../../../input/index.ts";

/** Renders the caller again when that member changes, but not for every key. */
export function useDevices<Key extends "latest" | "help">(
  devices: Devices | undefined,
  key: Key,
): Devices[Key] | undefined {
  const [, setSeen] = useState(devices?.[key]);
  useLayoutEffect(() => devices?.subscribe(() => setSeen(devices[key])), [devices, key]);
  return devices?.[key];
}
