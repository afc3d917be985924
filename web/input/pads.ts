// The touch controls, as plain elements. input.css says how they look.

import type { Point } from "../../src/sim/maths/exact.ts";
import { type Control, takesStick } from "../kit/controls.ts";
import { type Finger, type Fingers, PRESSED } from "./fingers.ts";
import { REST } from "./sticks.ts";

const STICK_RADIUS_PX = 44;

/** The first stick or axis goes under the left thumb, and the rest under the right. */
export function showPads(
  parent: HTMLElement,
  thumb: "left" | "right",
  controls: readonly Control[],
  fingers: Fingers,
): () => void {
  const left = controls.find(takesStick);
  const shown = controls
    .filter(({ type }) => type !== "pointer")
    .filter((control) => (control === left) === (thumb === "left"));
  const pads = shown.map((control) => padFor(control, controls, fingers));
  const redraw = (): void => {
    for (const [i, control] of shown.entries()) drawFinger(pads[i], fingers.on(control));
  };
  parent.dataset.thumb = thumb;
  parent.append(...pads);
  fingers.pads.add(redraw);
  redraw();
  return () => {
    fingers.pads.delete(redraw);
    for (const pad of pads) pad.remove();
    fingers.lift(({ control }) => shown.includes(control));
  };
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function padFor(control: Control, controls: readonly Control[], fingers: Fingers): HTMLElement {
  const shape = control.type === "aim" || control.type === "direction" ? "stick" : control.type;
  const faces =
    shape === "axis"
      ? ["◀", "▶"].map((arrow) => element("span", arrow, element("small", control.label)))
      : [element("span", element("i", control.label))];
  const pad = element("div", ...faces);
  pad.className = `pad pad-${shape}`;
  pad.dataset.control = control.label;
  pad.setAttribute("aria-hidden", "true");

  const follow = ({ type, pointerId, clientX, clientY }: PointerEvent): void => {
    const box = pad.getBoundingClientRect();
    const at = { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
    // A stick centres itself wherever the thumb lands, so nobody has to look for it.
    const origin = type === "pointerdown" ? at : fingers.down.get(pointerId)?.origin;
    if (!origin) return;
    if (type === "pointerdown") pad.setPointerCapture(pointerId);
    const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".pad-button");
    const neighbour = controls.find(
      ({ label }) => control.type === "button" && label === under?.dataset.control,
    );
    fingers.place(pointerId, { control, origin, tilt: tiltOf(control, origin, at), neighbour });
  };
  const lift = ({ pointerId }: PointerEvent): void => fingers.lift((_, id) => id === pointerId);
  pad.addEventListener("pointerdown", follow);
  pad.addEventListener("pointermove", follow);
  pad.addEventListener("pointerup", lift);
  pad.addEventListener("pointercancel", lift);
  // A long press is not a request for a menu.
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
  return pad;
}

/** How a finger at `at`, which came down at `origin`, works a control. Both are from its centre. */
function tiltOf({ type }: Control, origin: Point, at: Point): Point {
  if (type === "button") return PRESSED;
  if (type === "axis") return { x: at.x < 0 ? -1 : 1, y: 0 };
  return { x: (at.x - origin.x) / STICK_RADIUS_PX, y: (at.y - origin.y) / STICK_RADIUS_PX };
}

function drawFinger({ dataset, style }: HTMLElement, finger: Finger | undefined): void {
  const { tilt = REST, origin = REST } = finger ?? {};
  const reach = STICK_RADIUS_PX / Math.max(1, Math.hypot(tilt.x, tilt.y));
  dataset.down = finger ? `${Math.sign(tilt.x)}` : "";
  style.setProperty("--knob", `${tilt.x * reach}px ${tilt.y * reach}px`);
  style.setProperty("--base", `${origin.x}px ${origin.y}px`);
}
