import type { ComponentType } from "preact";
import type { Answer } from "../../src/client/net/outbox.ts";
import type { Scene } from "../../src/client/scene/scene.ts";
import type { Game } from "../../src/sim/define/game.ts";
import type { CommandName, CommandValues, Input, Seat, Types } from "../../src/sim/define/types.ts";
import type { Asset } from "./assets.ts";
import type { Camera, Projection, Screen } from "./camera.ts";
import type { Control } from "./controls.ts";
import type { Sounds } from "./sounds.ts";

export interface Frame extends Screen {
  /** Since the previous frame. */
  readonly elapsedMs: number;
  /** CSS pixels per world unit; for text and lines that should not shrink with the world. */
  readonly scale: number;
  /** The player has asked for less motion: leave out shakes, parallax and flashes. */
  readonly calm: boolean;
  /** How far thumbs reach into each lower corner, in CSS pixels; 0 where they cover nothing. */
  readonly thumbsPx: number;
  /** Where a point of the world is on the screen, in CSS pixels. */
  toScreen(point: { x: number; y: number }): { x: number; y: number };
  /** The point of the world that is at that place on the screen. */
  toWorld(point: { x: number; y: number }): { x: number; y: number };
  /** Where in the world the mouse or a finger is, while it is on the canvas. */
  readonly pointer?: { x: number; y: number } | undefined;
}

/** Draws one game. It may keep state, such as particles, from frame to frame. */
export interface Painter<G extends Types> {
  camera(scene: Scene<G>, screen: Screen, elapsedMs: number): Camera;
  /** In world units, under the camera. */
  draw(ctx: CanvasRenderingContext2D, scene: Scene<G>, frame: Frame): void;
  /** In CSS pixels, over the world. */
  overlay?(ctx: CanvasRenderingContext2D, scene: Scene<G>, frame: Frame): void;
}

/** Draws one game with a library of its own, such as PixiJS or three.js. */
export interface Renderer<G extends Types> {
  /** Called before the first frame, and whenever the screen changes. It is in CSS pixels. */
  resize(width: number, height: number, pixelRatio: number): void;
  /** Says what is about to be shown, so that the pointer and the sounds can follow it. */
  camera(scene: Scene<G>, screen: Screen, elapsedMs: number): Camera | Projection;
  draw(scene: Scene<G>, frame: Frame): void;
  /** In CSS pixels, over the world. */
  overlay?(ctx: CanvasRenderingContext2D, scene: Scene<G>, frame: Frame): void;
  /** Called once, when the game or the level changes or the player leaves. */
  dispose(): void;
}

/** For a component that has no use for a command's answer. */
export interface PanelProps<G extends Types> {
  /** Renewed a few times a second, not every frame. Its events are all those since the last. */
  readonly scene: Scene<G>;
  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): void;
}

/** What a view's `Hud`, `Picks` and `Screen` are given. */
export interface ViewProps<G extends Types> extends PanelProps<G> {
  /** Resolves once the room has done it or refused it, and never rejects. */
  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): Promise<Answer>;
}

/** How a game looks and is played. */
export interface GameView<G extends Types = Types> {
  readonly game: Game<G>;
  readonly controls: readonly Control<G>[];
  /** Has the last word on the input, for controls that depend on the camera. */
  steer?(input: Partial<Input<G>>, scene: Scene<G>): Partial<Input<G>>;
  /** Called when the canvas is clicked or tapped in play, with that place in the world. */
  onPress?(place: { x: number; y: number }, props: ViewProps<G>): void;
  painter(): Painter<G>;
  /** Takes the place of the painter. Each level gets a new canvas, which has no context yet. */
  renderer?(canvas: HTMLCanvasElement): Renderer<G> | Promise<Renderer<G>>;
  readonly sounds?: Sounds<G>;
  /** Loaded before the game starts. */
  readonly assets?: readonly Asset[];
  /** Always on show: a clock, a score, ammunition. */
  readonly Hud?: ComponentType<ViewProps<G>>;
  /** In the waiting room and the menu: a team, a ship, a character. */
  readonly Picks?: ComponentType<ViewProps<G>>;
  /** Takes the place of the canvas, the controls and the `Hud`. */
  readonly Screen?: ComponentType<ViewProps<G>>;
  /**
   * The scoreboard and the results. By default the highest score is first. In the results these are
   * given the seats and globals as they were at the finish.
   */
  readonly standings?: {
    order?(a: Seat<G>, b: Seat<G>, scene: Scene<G>): number;
    /** Shown in place of the score. */
    figure?(seat: Seat<G>, scene: Scene<G>): string;
    colour?(seat: Seat<G>, scene: Scene<G>): string;
    headline?(scene: Scene<G>): string;
  };
}

const CANVAS_KEYS = ["controls", "steer", "onPress", "painter", "renderer", "Hud"] as const;
type CanvasKey = (typeof CANVAS_KEYS)[number];

type CanvasView<G extends Types> = GameView<G> & { readonly Screen?: undefined };
type RendererView<G extends Types> = Omit<CanvasView<G>, "painter"> &
  Required<Pick<GameView<G>, "renderer">> & { readonly painter?: undefined };
type ScreenView<G extends Types> = Omit<GameView<G>, CanvasKey> & {
  readonly Screen: ComponentType<ViewProps<G>>;
} & { readonly [Key in CanvasKey]?: undefined };

export function defineView<G extends Types>(
  view: CanvasView<G> | RendererView<G> | ScreenView<G>,
): GameView {
  const unused = view.Screen && CANVAS_KEYS.find((key) => view[key]);
  if (unused)
    throw new Error(`The view of "${view.game.id}" has a Screen, so it takes no ${unused}.`);
  if (view.painter && view.renderer)
    throw new Error(`The view of "${view.game.id}" has a renderer, so it takes no painter.`);
  return (view.Screen ? { ...view, controls: [] } : view) as unknown as GameView;
}
