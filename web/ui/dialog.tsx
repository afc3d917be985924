import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";
import { NoticeSlot } from "./notices.tsx";

export interface DialogProps {
  readonly title: string;
  readonly children: ComponentChildren;
  onClose(): void;
}

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 16;

/** If a tap closes its dialog, a second on the same spot must not press whatever lay beneath. Any other press ends that. */
function guardSecondTap(first: MouseEvent): void {
  const dialog = first.currentTarget as HTMLElement;
  const end = (): void => removeEventListener("click", guard, true);
  const guard = (second: MouseEvent): void => {
    const apart = Math.hypot(second.x - first.x, second.y - first.y);
    if (dialog.isConnected || second.detail === 0 || apart > DOUBLE_TAP_PX) return void end();
    second.preventDefault();
    second.stopPropagation();
  };
  addEventListener("click", guard, true);
  setTimeout(end, DOUBLE_TAP_MS);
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
      onClickCapture={guardSecondTap}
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
