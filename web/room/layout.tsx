import type { ComponentChildren, JSX } from "preact";

/** In the order that Tab visits them. layout.css says where each goes, on each shape of screen. */
const REGIONS = ["hud", "scores", "centre", "messages", "left-thumb", "right-thumb"] as const;

type LayoutProps = Readonly<
  Record<
    (typeof REGIONS)[number] | "bar" | "canvas" | "screen" | "help" | "children",
    ComponentChildren
  >
>;

/**
 * The room's screen. Whatever lies over the game goes into one of its regions, and never places
 * itself. Regions are cells of one grid, so they cannot overlap. `children` take up no room.
 */
export function Layout(props: LayoutProps): JSX.Element {
  return (
    <main class="room">
      {props.canvas}
      {props.bar}
      {props.screen}
      {REGIONS.map((name) => (
        <div key={name} class={`region ${name}-region`}>
          {props[name]}
        </div>
      ))}
      {props.help}
      {props.children}
    </main>
  );
}
