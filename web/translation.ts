// Keeps the page live while a browser translates it. A translator swaps text nodes for nodes of its
// own, and Preact goes on writing to the ones that it made, which are no longer shown. So whenever
// Preact changes an element that has been translated, that element gets Preact's nodes back, and the
// translator takes them as new text. Text that does not change stays translated.

import { Signal } from "@preact/signals";
import { options } from "preact";

/** What people typed, and what they must type, is left as it is. */
const VERBATIM = "bdi, code, .code";

/** A node of Preact's tree, with the short names that its own add-ons use for the private fields. */
interface Rendered {
  readonly type: unknown;
  readonly props: unknown;
  /** Its parent. */
  readonly __: Rendered;
  /** Its children. */
  readonly __k: readonly (Rendered | null)[] | null;
  /** Its element or text node. */
  readonly __e: ChildNode;
}

/** For each element that has been translated, the nodes and texts that Preact last gave it. */
const translated = new WeakMap<Node, readonly unknown[]>();

/** Call before rendering into `root`. */
export function surviveTranslation(root: Element): void {
  let due = false;
  const look = (): void => {
    due = false;
    const { __k: tree } = root as { __k?: Rendered };
    if (tree) mend(root as HTMLElement, tree, observer);
  };
  const lookSoon = (): void => {
    if (!due) queueMicrotask(look);
    due = true;
  };
  const observer = new MutationObserver(lookSoon);
  observer.observe(root, { subtree: true, childList: true, characterData: true });
  // A render that only touches nodes which have been swapped out is seen by no observer.
  const { diffed } = options;
  options.diffed = (vnode) => {
    lookSoon();
    diffed?.(vnode);
  };
}

/** The elements and texts that belong directly in a node's element. A portal's go elsewhere. */
function childrenOf({ __k }: Rendered): Rendered[] {
  return (__k ?? []).flatMap((child) => {
    if (!child?.__e) return [];
    return typeof child.type === "function" ? childrenOf(child) : child;
  });
}

function textOf({ type, props, __, __e }: Rendered): string | null {
  if (type) return null;
  // A signal writes to its text node without a render.
  return __.type === Object(Signal.prototype).type ? __e.nodeValue : `${props}`;
}

/** Returns whether the element had changed since it was translated. */
function mend(element: HTMLElement, node: Rendered, observer: MutationObserver): boolean {
  if (element.matches(VERBATIM) && !element.hasAttribute("translate")) element.translate = false;
  const children = childrenOf(node);
  // Some translators show a copy of an element within a sentence. Only its parent can put it back.
  const hiddenChanges = children.filter(
    (child) =>
      child.type && mend(child.__e as HTMLElement, child, observer) && !child.__e.isConnected,
  );
  const before = translated.get(element);
  const isIntact = (child: Rendered): boolean =>
    child.__e.isConnected &&
    child.__e.parentNode === element &&
    child.__e.nodeValue === textOf(child);
  if (!before && children.every(isIntact)) return false;

  const now = children.flatMap((child) => [child.__e, textOf(child)]);
  translated.set(element, now);
  for (const { type, __e } of children) if (!type) observer.observe(__e, { characterData: true });
  if (!before) {
    // Preact may insert before a node that now lies inside the translator's. The order is mended after.
    const insertBefore = (child: Node, next: Node | null): Node =>
      Node.prototype.insertBefore.call(element, child, next?.parentNode === element ? next : null);
    Object.assign(element, { insertBefore, moveBefore: insertBefore });
    return false;
  }
  const same = now.length === before.length && now.every((part, i) => part === before[i]);
  if (same && hiddenChanges.length === 0) return false;
  restore(node, element);
  return true;
}

/** Moves only what is out of place, so that a field keeps its focus. */
function restore(node: Rendered, element: Node): void {
  const children = childrenOf(node);
  const own = new Set(children.map(({ __e }) => __e));
  for (const shown of [...element.childNodes]) if (!own.has(shown)) shown.remove();
  for (const [i, child] of children.entries()) {
    const { __e } = child;
    if (!__e.isConnected && child.type && translated.has(__e)) restore(child, __e);
    if (__e.nodeValue !== textOf(child)) __e.nodeValue = textOf(child);
    if (element.childNodes[i] !== __e) element.insertBefore(__e, element.childNodes[i] ?? null);
  }
}
