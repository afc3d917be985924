// `edgecade/input`: keyboard, mouse, touch and gamepad in any page. Every export here is a promise.

import type { Types } from "../../src/sim/define/types.ts";
import { PageDevices } from "./devices.ts";
import type { Devices, InputOptions } from "./surface.ts";

export { type Control, IJKL, WASD, WASD_OR_ARROWS } from "../kit/controls.ts";
export type { Devices } from "./surface.ts";

/** Turns every device into one game's input, by its list of controls. The pointer is `element`'s. */
export function takeInput<G extends Types>(
  element: HTMLElement,
  options: InputOptions<G>,
): Devices<G> {
  return new PageDevices(element, options as unknown as InputOptions) as Devices as Devices<G>;
}
