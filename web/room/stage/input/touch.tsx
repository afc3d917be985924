import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../../../../src/sim/maths/exact.ts";
import type { Control } from "../../../kit/controls.ts";
import type { Devices } from "./devices.ts";
import { REST } from "./sticks.ts";

const STICK_RADIUS_PX = 44;
const PRESSED: Point = { x: 1, y: 0 };

/** The first stick or axis goes under the left thumb, and all the rest under the right. */
export function TouchControls({
  devices,
  controls,
}: {
  devices: Devices;
  controls: readonly Control[];
}): JSX.Element {
  const left = controls.find(({ type }) => type !== "button");
  const pad = (control: Control): JSX.Element => (
    <Pad key={control.label} devices={devices} control={control} />
  );
  return (
    <div class="touch" aria-hidden="true">
      <div>{left && pad(left)}</div>
      <div>{controls.filter((control) => control !== left).map(pad)}</div>
    </div>
  );
}

/** How a finger at `at`, which came down at `origin`, works a control that fills `box`. */
function tiltOf({ type }: Control, box: DOMRect, origin: Point, at: Point): Point {
  if (type === "button") return PRESSED;
  if (type === "axis") return { x: at.x < box.left + box.width / 2 ? -1 : 1, y: 0 };
  return { x: (at.x - origin.x) / STICK_RADIUS_PX, y: (at.y - origin.y) / STICK_RADIUS_PX };
}

/** One control, which follows one finger. It is styled directly, since a finger moves every frame. */
function Pad({ devices, control }: { devices: Devices; control: Control }): JSX.Element {
  const finger = useRef<{ id: number; origin: Point } | undefined>(undefined);
  /** A neighbouring button that the finger has rolled onto. */
  const neighbour = useRef<HTMLElement | undefined>(undefined);

  /** One thumb has to thrust and fire at once, so a button stays down while it rolls to the next. */
  const rollOnto = (button: HTMLElement | undefined): void => {
    if (button === neighbour.current) return;
    for (const element of [neighbour.current, button]) {
      const other = devices.controls.find(({ label }) => label === element?.dataset.control);
      if (!element || !other) continue;
      devices.touch(other, element === button ? PRESSED : REST);
      element.dataset.down = element === button ? "1" : "";
    }
    neighbour.current = button;
  };
  useEffect(
    () => () => {
      devices.touch(control, REST);
      rollOnto(undefined);
    },
    [devices, control],
  );

  const follow = (event: PointerEvent): void => {
    const element = event.currentTarget as HTMLElement;
    const box = element.getBoundingClientRect();
    const at = { x: event.clientX, y: event.clientY };
    if (event.type === "pointerdown") {
      // A stick centres itself wherever the thumb lands, so nobody has to look for it.
      finger.current = { id: event.pointerId, origin: at };
      element.setPointerCapture(event.pointerId);
    }
    if (finger.current?.id !== event.pointerId) return;
    const { origin } = finger.current;
    const down = event.type === "pointerdown" || event.type === "pointermove";
    const tilt = down ? tiltOf(control, box, origin, at) : REST;
    if (!down) finger.current = undefined;
    devices.touch(control, tilt);
    if (control.type === "button") {
      const under = document.elementFromPoint(at.x, at.y)?.closest<HTMLElement>(".pad-button");
      rollOnto(down && under && under !== element ? under : undefined);
    }

    const reach = STICK_RADIUS_PX / Math.max(1, Math.hypot(tilt.x, tilt.y));
    element.dataset.down = down ? `${Math.sign(tilt.x)}` : "";
    element.style.setProperty("--knob", `${tilt.x * reach}px ${tilt.y * reach}px`);
    const [x, y] = [origin.x - box.left - box.width / 2, origin.y - box.top - box.height / 2];
    element.style.setProperty("--base", down ? `${x}px ${y}px` : "0 0");
  };

  const shape = control.type === "aim" || control.type === "direction" ? "stick" : control.type;
  return (
    <div
      class={`pad pad-${shape}`}
      data-control={control.label}
      data-down=""
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={follow}
      onPointerCancel={follow}
    >
      {shape === "axis" ? (
        <>
          <span>
            ◀<small>{control.label}</small>
          </span>
          <span>
            ▶<small>{control.label}</small>
          </span>
        </>
      ) : (
        <span>
          <i>{control.label}</i>
        </span>
      )}
    </div>
  );
}
