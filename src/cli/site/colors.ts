// Makes the page's whole palette, the variables in web/style.css, from the few colours that an owner gives.

import { type SiteFile, siteFailure } from "./file.ts";

const ON_DARK = { text: "#eef0ff", accent: "#ffd23f", good: "#5eead4", danger: "#ff4d5e" };
const ON_LIGHT = { text: "#14161f", accent: "#1d4ed8", good: "#0f766e", danger: "#c81e32" };
const NIGHT = "#0d1020";
/** The least that WCAG allows even of large text. */
const MIN_CONTRAST = 3;

/** By CSS variable. */
export type Palette = Readonly<Record<"night" | "you" | "on-you", string> & Record<string, string>>;

export function paletteOf(colors: SiteFile["colors"] = {}): Palette {
  const night = colors.background ?? NIGHT;
  const usual = isDark(night) ? ON_DARK : ON_LIGHT;
  const {
    text = usual.text,
    accent = usual.accent,
    good = usual.good,
    danger = usual.danger,
  } = colors;
  const {
    panel = mix(night, text, 0.06),
    line = mix(night, text, 0.18),
    faint = mix(night, text, 0.7),
  } = colors;
  for (const [name, ground] of Object.entries({ background: night, panel })) {
    if (contrast(text, ground) < MIN_CONTRAST)
      throw siteFailure("colors.text", `(${text}) could not be read on colors.${name} (${ground})`);
  }
  const seenThrough = (color: string, alpha: string): string => hex(channels(color)) + alpha;
  return {
    ...{ night, panel, line, text, faint, good, danger },
    you: accent,
    "on-you": isDark(accent) ? "#ffffff" : "#000000",
    // The coloured trail behind a button is a mark of ours.
    echo: "transparent",
    "far-echo": "transparent",
    warning: mix(danger, text, 0.35),
    glass: seenThrough(panel, "e6"),
    shade: seenThrough(night, "80"),
    ring: seenThrough(text, "55"),
    mist: seenThrough(text, "33"),
    blush: seenThrough(danger, "22"),
  };
}

/** Its selector outranks the one in web/style.css, whichever loads first. */
export function stylesheetOf(palette: Palette): string {
  const variables = Object.entries(palette).map(([name, color]) => `--${name}:${color};`);
  return `html:root{${variables.join("")}color-scheme:${isDark(palette.night) ? "dark" : "light"}}\n`;
}

function channels(color: string): number[] {
  const digits = color.length === 4 ? color.replace(/\w/g, "$&$&") : color;
  return [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
}

function hex(rgb: number[]): string {
  return `#${rgb.map((it) => Math.round(it).toString(16).padStart(2, "0")).join("")}`;
}

function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  return hex(channels(from).map((it, i) => it + (target[i] - it) * share));
}

/** WCAG's ratio, from 1 to 21. */
function contrast(a: string, b: string): number {
  const [one, other] = [a, b].map((color) => {
    const [red, green, blue] = channels(color)
      .map((it) => it / 255)
      .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(one / other, other / one);
}

function isDark(color: string): boolean {
  return contrast(color, "#fff") > contrast(color, "#000");
}
