// Stand-ins for the browsers' translators, which need a network. Each puts text into capitals.

/**
 * In the page. `style` is how it changes the DOM:
 * - "swap", as Chrome: each text node is replaced by <font> elements.
 * - "wrap": the nodes of a sentence are moved into one <font>, and its text is then swapped.
 * - "copy": a sentence is replaced by a <font> that holds copies of its elements.
 * - "merge": the first of several adjacent text nodes gets all their text, and the rest go.
 */
export function translate(style) {
  const done = new WeakMap();
  const font = (...children) => {
    const element = document.createElement("font");
    element.append(...children);
    return element;
  };
  const isNew = (node) =>
    node.nodeType === Node.TEXT_NODE && node.data.trim() && done.get(node) !== node.data;
  const swap = (node) => {
    const text = new Text(node.data.toUpperCase());
    done.set(text, text.data);
    node.replaceWith(font(font(text)));
  };
  const visit = (element) => {
    if (element.translate === false) return;
    if (style === "merge") element.normalize();
    const nodes = [...element.childNodes];
    const isSentence = nodes.some(isNew) && !element.querySelector("button, input, select");
    if (isSentence && style === "wrap") element.append(font(...nodes));
    if (isSentence && style === "copy")
      element.replaceChildren(font(...nodes.map((node) => node.cloneNode(true))));
    const walk = (parent) => {
      for (const node of [...parent.childNodes]) {
        if (node.localName === "font") walk(node);
        else if (node instanceof HTMLElement) visit(node);
        else if (isNew(node) && style !== "merge") swap(node);
        else if (isNew(node)) {
          node.data = node.data.toUpperCase();
          done.set(node, node.data);
        }
      }
    };
    walk(element);
  };
  window.translateNow = () => visit(document.body);
  window.translateNow();
}
