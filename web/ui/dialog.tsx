import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

/** A modal dialog disables the rest of the page, so notices move into this element inside it. */
export const dialogSlot: Signal<HTMLElement | null> = signal(null);

export interface DialogProps {
  readonly title: string;
  readonly children: ComponentChildren;
  onClose(): void;
}

/** Open for as long as it is rendered. The browser keeps focus inside it, and gives it back after. */
export function Dialog({ title, children, onClose }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const slot = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[autofocus]")?.focus();
    const place = slot.current;
    dialogSlot.value = place;
    return () => {
      if (dialogSlot.value === place) dialogSlot.value = null;
      element?.close();
    };
  }, []);
  return (
    <dialog ref={dialog} class="panel sheet" aria-label={title} closedby="any" onClose={onClose}>
      <Heading title={title} onClose={onClose} />
      <div ref={slot} class="dialog-slot" />
      {children}
    </dialog>
  );
}

export function Heading({ title, onClose }: Omit<DialogProps, "children">): JSX.Element {
  return (
    <div class="heading">
      <h2>{title}</h2>
      <button type="button" class="quiet" aria-label="Close" onClick={onClose}>
        <Icon name="close" />
      </button>
    </div>
  );
}
