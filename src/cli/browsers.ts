// The oldest browsers that the page works in. Syntax and CSS are compiled down to them, and any
// that is older is told so.

import type { Plugin } from "vite";

const OLDEST = { Chrome: 110, Edge: 110, Firefox: 121, Safari: 16, iOS: 16 };

export const TARGET: string[] = Object.entries(OLDEST).map(
  ([name, version]) => `${name.toLowerCase()}${version}`,
);

/** What no compiler can supply. The last of these to arrive in each browser sets its version above. */
const FEATURES = [
  "[].at",
  "[].toSorted",
  "Object.hasOwn",
  "window.HTMLDialogElement",
  "window.AbortSignal && AbortSignal.timeout",
  "CanvasRenderingContext2D.prototype.roundRect",
  'CSS.supports("selector(:has(a))")',
];

const LIST = Object.entries(OLDEST).map((browser) => browser.join(" "));
const MESSAGE = `This browser is too old for these games. Update it, or open the link in another. They need at least ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(LIST)}.`;

/** In the oldest syntax and a file of its own, since such a browser may not even parse the page's. */
const CHECK = `if (!(${FEATURES.join(" && ")}))
  document.body.innerHTML = '<main id="too-old" class="message"><p>${MESSAGE}</p></main>';
`;
const CHECK_NAME = "browser-check.js";

/** Adds the check to the page, be that ours or a project's own. `base` is Vite's. */
export function browserCheck(base: string): Plugin {
  return {
    name: "edgecade:browser-check",
    buildStart() {
      this.emitFile({ type: "asset", name: CHECK_NAME, source: CHECK });
    },
    transformIndexHtml(html, { bundle = {} }) {
      const file = Object.values(bundle).find(({ name }) => name === CHECK_NAME);
      // Deferred scripts and modules run in the page's order, and `mount` looks for the message.
      return html.replace(
        "<script",
        `<script defer src="${base}${file?.fileName}"></script>\n    $&`,
      );
    },
  };
}
