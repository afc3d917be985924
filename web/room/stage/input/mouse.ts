import type { Point } from "../../../../src/sim/maths/exact.ts";

export class Mouse {
  /** In CSS pixels from the canvas's corner, while the main button is down. */
  pressedAt: Point | undefined;

  constructor(canvas: HTMLCanvasElement, onChange: () => void, signal: AbortSignal) {
    const follow = (event: PointerEvent): void => {
      if (event.pointerType === "touch") return;
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      const pressed = (event.buttons & 1) === 1 && (event.type === "pointerdown" || this.pressedAt);
      if (!pressed && !this.pressedAt) return;
      const { left, top } = canvas.getBoundingClientRect();
      this.pressedAt = pressed ? { x: event.clientX - left, y: event.clientY - top } : undefined;
      onChange();
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, follow, { signal });
    }
  }
}
