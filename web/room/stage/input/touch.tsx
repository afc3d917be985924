import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Devices } from "../../../input/index.ts";

interface TouchControlsProps {
  readonly thumb: "left" | "right";
  readonly devices: Devices;
}

export function TouchControls({ thumb, devices }: TouchControlsProps): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => devices.showPads(parent.current as HTMLElement, thumb), [devices, thumb]);
  return <div ref={parent} class="touch" aria-hidden="true" />;
}
