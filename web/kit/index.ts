// `edgecade/draw`: all that a game's view is made of. Every export here is a promise.

export type { Scene } from "../../src/client/scene/scene.ts";
export { image, sample, spriteSheet } from "./assets.ts";
export { type Camera, keepInView, type Screen } from "./camera.ts";
export { Choices } from "./choices.tsx";
export { type Control, IJKL, WASD, WASD_OR_ARROWS } from "./controls.ts";
export { fitOrFollow } from "./follow.ts";
export { markIfOffScreen } from "./marker.ts";
export { disc, INK, label, line, seatColour } from "./paint.ts";
export { Particles } from "./particles.ts";
export { preference } from "./preference.ts";
export type { Sound, Sounds } from "./sounds.ts";
export { tilemap } from "./tilemap.ts";
export {
  defineView,
  type Frame,
  type Painter,
  type PanelProps,
  type Renderer,
  type ViewProps,
} from "./view.ts";
