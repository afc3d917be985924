import type { Point } from "../../../src/sim/maths/exact.ts";
import type { Insets, Screen } from "../../kit/camera.ts";

const EDGES = ["left", "top", "right", "bottom"] as const;
/** Room for the avatar itself, which is known only by its centre. */
const CLEARANCE_PX = 28;
/** So that a camera glides, and does not jump, when a panel opens. */
const GLIDE_PX_PER_MS = 0.8;

/** The least insets that leave out every box. Each box is cut off from the edge that costs least. */
export function insetsAround(boxes: readonly Insets[], { width, height }: Screen): Insets {
  const insets = { left: 0, top: 0, right: 0, bottom: 0 };
  for (const box of boxes) {
    const cuts = [
      { edge: "left", px: box.right, spanPx: width },
      { edge: "top", px: box.bottom, spanPx: height },
      { edge: "right", px: width - box.left, spanPx: width },
      { edge: "bottom", px: height - box.top, spanPx: height },
    ] as const;
    const { edge, px, spanPx } = cuts.reduce((a, b) => (b.px / b.spanPx < a.px / a.spanPx ? b : a));
    // The middle always stays in, so no camera looks further ahead than the room sends entities.
    if (px - CLEARANCE_PX < spanPx / 2)
      insets[edge] = Math.max(insets[edge], Math.min(px, spanPx / 2));
  }
  return insets;
}

/** The part of the canvas that nothing in the layout's regions lies over. */
export class SafeArea {
  readonly #canvas: HTMLCanvasElement;
  #wanted: Insets = { left: 0, top: 0, right: 0, bottom: 0 };
  #insets = this.#wanted;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  /**
   * Reads the page's layout, so it is not for every frame. It also marks whatever is over `avatar`,
   * a point on the canvas, so that it can fade: a camera is free to ignore the safe area.
   */
  measure(avatar: Point | undefined): void {
    const canvas = this.#canvas.getBoundingClientRect();
    const boxes: Insets[] = [];
    for (const element of document.querySelectorAll(".region > *, .region .notices")) {
      const { x, y, width, height } = element.getBoundingClientRect();
      if (width * height === 0 || y >= canvas.bottom) continue;
      const [left, top] = [x - canvas.x - CLEARANCE_PX, y - canvas.y - CLEARANCE_PX];
      const [right, bottom] = [left + width + 2 * CLEARANCE_PX, top + height + 2 * CLEARANCE_PX];
      boxes.push({ left, top, right, bottom });
      // Less than the clearance, or a panel would fade for an avatar that is being kept clear of it.
      const within = (at: number, from: number, to: number): boolean =>
        at > from + CLEARANCE_PX / 2 && at < to - CLEARANCE_PX / 2;
      const over = avatar && within(avatar.x, left, right) && within(avatar.y, top, bottom);
      element.toggleAttribute("data-over-avatar", over === true);
    }
    this.#wanted = insetsAround(boxes, canvas);
  }

  /** Call once a frame. */
  glide(elapsedMs: number): Insets {
    const insets = { ...this.#wanted };
    for (const edge of EDGES)
      insets[edge] = Math.min(insets[edge], this.#insets[edge] + GLIDE_PX_PER_MS * elapsedMs);
    this.#insets = insets;
    return insets;
  }
}
