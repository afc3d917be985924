import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { VisitPage } from "../pages/room.tsx";
import { Visit } from "../room/visit.ts";
import { path } from "../router.ts";
import type { Site } from "../site.ts";

/** The frame that holds a pane. The side-by-side page gives it these. */
export interface PaneFrame extends HTMLIFrameElement {
  /** Called each time that the pane's page loads. */
  onVisit?(visit: Visit): void;
  /** Its player has left for another page. */
  onLeave?(): void;
}

/** One player's room, inside a frame of the side-by-side page. */
export function Pane({ site, code }: { site: Site; code: string }): JSX.Element {
  const [visit] = useState(() => {
    const frame = frameElement as PaneFrame;
    const visit = new Visit(site, code);
    const opened = path.peek();
    frame.onVisit?.(visit);
    path.subscribe((now) => now !== opened && frame.onLeave?.());
    return visit;
  });
  return <VisitPage visit={visit} />;
}
