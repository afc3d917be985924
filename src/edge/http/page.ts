// The page, for a request that the platform has not answered with it already.

import { html } from "hono/html";
import { type SiteSettings, titleOf } from "../../wire/site.ts";
import { within } from "../stubs.ts";
import { linkTo, type RequestContext } from "./caller.ts";

/** What a chat app shows of a link. It must hold nothing that a player has typed: those apps keep it. */
export interface Preview {
  /** For the tab, such as a game's name. */
  readonly subject: string;
  readonly title: string;
  readonly description: string;
  /** Within the site. */
  readonly path: string;
}

/** If a preview takes longer to look up, the page goes without. */
const TIMEOUT_MS = 1500;
const REPLACED = ["type", "site_name", "title", "description", "url"];

/** The page for a link that players pass on. With no preview, a chat app shows the site's own. */
export async function serveLink(
  c: RequestContext,
  site: SiteSettings,
  lookUp: Promise<Preview | undefined>,
): Promise<Response> {
  const preview = await within(TIMEOUT_MS, lookUp).catch(() => undefined);
  const page = await c.env.ASSETS.fetch(linkTo(c, site, "/"));
  // Chat apps want the image's whole address, which the build may not have known.
  const rewriter = new HTMLRewriter().on('meta[property="og:image"][content^="/"]', {
    element: (it) =>
      void it.setAttribute("content", new URL(it.getAttribute("content") ?? "", c.req.url).href),
  });
  if (preview) await addPreview(rewriter, site, preview, linkTo(c, site, preview.path));
  const response = rewriter.transform(page);
  // The same link may have another preview in a minute.
  response.headers.delete("ETag");
  response.headers.set("Cache-Control", "no-cache");
  response.headers.set("X-Robots-Tag", "noindex");
  return response;
}

async function addPreview(
  rewriter: HTMLRewriter,
  site: SiteSettings,
  { subject, title, description }: Preview,
  url: string,
): Promise<void> {
  const tags = await html`<meta property="og:type" content="website">
<meta property="og:site_name" content="${titleOf(site)}">
<meta property="og:title" content="${title}">
<meta property="og:description" content="${description}">
<meta property="og:url" content="${url}">`;
  let card = '\n<meta name="twitter:card" content="summary">';
  for (const name of REPLACED)
    rewriter.on(`meta[property="og:${name}"]`, { element: (it) => void it.remove() });
  rewriter
    .on('meta[name="twitter:card"]', {
      element() {
        card = "";
      },
    })
    .on("title", { element: (it) => void it.setInnerContent(titleOf(site, subject)) })
    .on('meta[name="description"]', {
      element: (it) => void it.setAttribute("content", description),
    })
    .on("head", {
      element: (it) => it.onEndTag((end) => void end.before(tags + card, { html: true })),
    });
}
