// The page's HTML, with the owner's name and look in place of ours.

import { existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { html } from "hono/html";
import type { HtmlTagDescriptor, Plugin } from "vite";
import { titleOf } from "../../wire/site.ts";
import { CODE } from "../package.ts";
import type { Site } from "./site.ts";

/** Stands in for web/index.html in a project that has none of its own. */
export function defaultPage(web: string): Plugin {
  const page = join(web, "index.html");
  const isPage = (id: string): boolean => relative(id, page) === "";
  return {
    name: "edgecade:page",
    enforce: "pre",
    apply: () => !existsSync(page),
    resolveId: (id) => (isPage(id) ? id : undefined),
    load: (id) => (isPage(id) ? readFileSync(join(CODE, "web/index.html"), "utf8") : undefined),
  };
}

/** Works on a project's own index.html too, wherever that has kept our words. `base` is Vite's. */
export function branding(site: Site | undefined, base: string): Plugin {
  const { icon, colors } = site?.assets ?? {};
  return {
    name: "edgecade:branding",
    buildStart() {
      for (const asset of Object.values(site?.assets ?? {}))
        if (asset) this.emitFile({ type: "asset", ...asset });
    },
    transformIndexHtml(page) {
      const { name, description = name } = site?.settings ?? {};
      const swaps: [ours: RegExp, theirs: string | undefined][] = [
        [/(?<=<title>|<noscript>)Edgecade/g, name],
        [/(?<=name="description" content=")Multiplayer games in a link[^"]*/, description],
        [/(?<=name="theme-color" content=")#0d1020/, site?.background],
        [/(?<=rel="icon" href=")\/icon\.svg/, base + (icon?.fileName ?? "icon.svg")],
      ];
      let text = icon ? page.replace(/(?<=href="\/icon\.svg") type="[^"]*"/, "") : page;
      for (const [ours, theirs] of swaps)
        if (theirs) text = text.replace(ours, () => String(html`${theirs}`));
      const tags = site && !text.includes('property="og:') ? previewTags(site, base) : [];
      if (icon && !/rel="(shortcut )?icon"/.test(text))
        tags.push(tag("link", { rel: "icon", href: base + icon.fileName }));
      if (colors) tags.push(tag("link", { rel: "stylesheet", href: base + colors.fileName }));
      return { html: text, tags };
    },
  };
}

/** What a chat app shows of the site itself. The Worker writes a room's. */
function previewTags({ settings, origin, assets }: Site, base: string): HtmlTagDescriptor[] {
  if (!settings.name && !assets.image) return [];
  const folder = origin ? `${origin}${settings.base}/` : base;
  const properties = {
    type: "website",
    title: titleOf(settings),
    description: settings.description,
    image: assets.image && folder + assets.image.fileName,
  };
  return [
    ...Object.entries(properties).flatMap(([name, content]) =>
      content ? tag("meta", { property: `og:${name}`, content }) : [],
    ),
    tag("meta", {
      name: "twitter:card",
      content: assets.image ? "summary_large_image" : "summary",
    }),
  ];
}

function tag(name: string, attrs: Record<string, string>): HtmlTagDescriptor {
  return { tag: name, attrs, injectTo: "head" };
}
