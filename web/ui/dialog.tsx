import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { NoticeSlot } from "./notices.tsx";

export interface DialogProps {
  readonly title: string;
  readonly children: ComponentChildren;
  onClose(): void;
}

/** Open for as long as it is rendered. The browser keeps focus inside it, and gives it back after. */
export function Dialog({ title, children, onClose }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[autofocus]")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="panel sheet"
      aria-label={title}
      closedby="any"
      // The close event comes a frame late, and a key pressed meanwhile would go to the wrong place.
      onCancel={onClose}
      onClose={onClose}
    >
      <Heading title={title} onClose={onClose} />
      <NoticeSlot />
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
