import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Point } from "../../../../src/sim/maths/exact.ts";
import { type Control, takesStick } from "../../../kit/controls.ts";
import type { GameView } from "../../../kit/view.ts";
import type { Devices } from "./devices.ts";
import { PRESSED } from "./fingers.ts";
import { REST } from "./sticks.ts";

const STICK_RADIUS_PX = 44;

interface TouchControlsProps {
  readonly thumb: "left" | "right";
  readonly view: GameView;
  readonly devices: Devices;
}

/** One thumb's pads. The first stick or axis goes under the left, and the rest under the right. */
export function TouchControls({ thumb, view, devices }: TouchControlsProps): JSX.Element {
  const left = view.controls.find(takesStick);
  return (
    <div class="touch" aria-hidden="true">
      {view.controls
        .filter(({ type }) => type !== "pointer")
        .filter((control) => (control === left) === (thumb === "left"))
        .map((control) => (
          <Pad key={control.label} devices={devices} control={control} />
        ))}
    </div>
  );
}

/** How a finger at `at`, which came down at `origin`, works a control. Both are from its centre. */
function tiltOf({ type }: Control, origin: Point, at: Point): Point {
  if (type === "button") return PRESSED;
  if (type === "axis") return { x: at.x < 0 ? -1 : 1, y: 0 };
  return { x: (at.x - origin.x) / STICK_RADIUS_PX, y: (at.y - origin.y) / STICK_RADIUS_PX };
}

/** One control. It is styled directly, since a finger moves every frame. */
function Pad({ devices, control }: { devices: Devices; control: Control }): JSX.Element {
  const { fingers } = devices;
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const stop = fingers.down.subscribe(() => {
      if (!pad.current) return;
      const { dataset, style } = pad.current;
      const finger = fingers.on(control);
      const { tilt = REST, origin = REST } = finger ?? {};
      const reach = STICK_RADIUS_PX / Math.max(1, Math.hypot(tilt.x, tilt.y));
      dataset.down = finger ? `${Math.sign(tilt.x)}` : "";
      style.setProperty("--knob", `${tilt.x * reach}px ${tilt.y * reach}px`);
      style.setProperty("--base", `${origin.x}px ${origin.y}px`);
    });
    return () => {
      stop();
      fingers.lift((finger) => finger.control === control);
    };
  }, [fingers, control]);

  const follow = ({ type, pointerId, clientX, clientY, currentTarget }: PointerEvent): void => {
    const element = currentTarget as HTMLElement;
    const box = element.getBoundingClientRect();
    const at = { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
    // A stick centres itself wherever the thumb lands, so nobody has to look for it.
    const origin = type === "pointerdown" ? at : fingers.down.peek().get(pointerId)?.origin;
    if (!origin) return;
    if (type === "pointerdown") element.setPointerCapture(pointerId);
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".pad-button");
    const neighbour = devices.controls.find(
      ({ label }) => control.type === "button" && label === under?.dataset.control,
    );
    fingers.place(pointerId, { control, origin, tilt: tiltOf(control, origin, at), neighbour });
  };
  const lift = ({ pointerId }: PointerEvent): void => fingers.lift((_, id) => id === pointerId);

  const shape = control.type === "aim" || control.type === "direction" ? "stick" : control.type;
  return (
    <div
      ref={pad}
      class={`pad pad-${shape}`}
      data-control={control.label}
      data-down=""
      onPointerDown={follow}
      onPointerMove={follow}
      onPointerUp={lift}
      onPointerCancel={lift}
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
