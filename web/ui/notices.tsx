// The one place where the page's notices appear, whoever raises them.

import { type ComponentChildren, createPortal, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** It is moved from slot to slot, not rendered again, so a half-written reply in it survives. */
const list = Object.assign(document.createElement("div"), { className: "notices" });
const slots: HTMLElement[] = [];

function moveToLatestSlot(): void {
  (slots.at(-1) ?? document.body).append(list);
}
moveToLatestSlot();

/**
 * Holds the notices until a newer slot appears. A room has one in its layout, and so has each
 * modal dialog, which disables all that is outside it. With no slot they go at the page's foot.
 */
export function NoticeSlot(): JSX.Element {
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = slot.current as HTMLElement;
    slots.push(element);
    moveToLatestSlot();
    return () => {
      slots.splice(slots.indexOf(element), 1);
      moveToLatestSlot();
    };
  }, []);
  return <div ref={slot} class="notice-slot" />;
}

/** Shows its children among the notices, wherever those are now. */
export function Notices({ children }: { children: ComponentChildren }): JSX.Element {
  return createPortal(children, list);
}
