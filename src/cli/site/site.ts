// A project's site.json, made into all that the build needs of it.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { html } from "hono/html";
import { imageSize } from "image-size";
import { DEFAULT_SITE, type SiteSettings } from "../../wire/site.ts";
import { type Palette, paletteOf, stylesheetOf } from "./colors.ts";
import { readSiteFile, type SiteFile, siteFailure } from "./file.ts";

const FOR_CHAT_APPS = ["png", "jpg", "gif", "webp"];
const FOR_BROWSERS = [...FOR_CHAT_APPS, "svg", "ico"];

export interface Asset {
  /** Within the page's folder. It holds a hash, so browsers may keep the file for ever. */
  readonly fileName: string;
  readonly source: string | Uint8Array;
}

export interface Site {
  readonly settings: SiteSettings;
  /** Empty unless the owner has given a whole address. */
  readonly origin: string;
  readonly background: string | undefined;
  readonly assets: Readonly<Record<"logo" | "icon" | "image" | "colors", Asset | undefined>>;
  readonly csp: SiteFile["csp"];
}

export function readSite(project: string): Site | undefined {
  const file = readSiteFile(project);
  if (!file) return undefined;
  const { name, description, address = "/", colors, csp } = file;
  const { buddies, chat, newRooms } = { ...DEFAULT_SITE, ...file };
  const picture = (key: "logo" | "icon" | "image", types: string[]): Asset | undefined =>
    file[key] === undefined ? undefined : readPicture(project, key, file[key], types);
  const palette = name || colors ? paletteOf(colors) : undefined;
  const logo = picture("logo", FOR_BROWSERS);
  const url = new URL(address, "https://example.com");
  const base = url.pathname.replace(/\/$/, "");
  return {
    settings: { name, description, logo: logo?.fileName, base, buddies, chat, newRooms },
    origin: address.startsWith("/") ? "" : url.origin,
    background: palette?.night,
    assets: {
      logo,
      icon:
        picture("icon", FOR_BROWSERS) ?? (name && palette ? initialIcon(name, palette) : undefined),
      image: picture("image", FOR_CHAT_APPS),
      colors: palette && asset("colors", "css", stylesheetOf(palette)),
    },
    csp,
  };
}

function asset(name: string, extension: string, source: Asset["source"]): Asset {
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  return { fileName: `assets/${name}-${hash}.${extension}`, source };
}

function readPicture(project: string, key: string, typed: string, types: string[]): Asset {
  const path = resolve(project, typed.replaceAll("\\", "/"));
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw siteFailure(
      key,
      `must be a file's path from the project's folder, and there is no ${typed}`,
    );
  const bytes = readFileSync(path);
  const type = /\.svg$/i.test(path) && bytes.includes("<svg") ? "svg" : typeOf(bytes);
  if (types.includes(type)) return asset(key, type, bytes);
  throw siteFailure(key, `must be one of ${types.join(", ")}, and ${typed} is not`);
}

function typeOf(bytes: Uint8Array): string {
  try {
    return imageSize(bytes).type ?? "";
  } catch {
    return "";
  }
}

/** So that a site with its own name never shows our icon. */
function initialIcon(name: string, palette: Palette): Asset {
  const [{ segment }] = new Intl.Segmenter().segment(name);
  const svg = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="${palette.you}"/><text x="16" y="24" text-anchor="middle" font-family="sans-serif" font-size="22" font-weight="bold" fill="${palette["on-you"]}">${segment}</text></svg>`;
  return asset("icon", "svg", String(svg));
}
