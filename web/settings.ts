// What the owner's site.json says, for any part of the page to read.

import { DEFAULT_SITE, type SiteSettings, siteOf, titleOf } from "../src/wire/site.ts";
import type { Site } from "./site.ts";

export interface Settings extends SiteSettings {
  /** Whether the site has its own name and one game, with no arcade around it. */
  readonly solo: boolean;
}

export let settings: Settings = { ...DEFAULT_SITE, solo: false };

/** Call once, before anything is drawn. */
export function adoptSettings({ build, views }: Site): void {
  settings = { ...siteOf(build), solo: !!build.site?.name && Object.keys(views).length === 1 };
}

/** For a button that leads to the lobby. */
export function homeLabel(inArcade = "Pick a game"): string {
  return settings.solo ? "Back to the start" : inArcade;
}

export function changeGameLabel(): string {
  return settings.solo ? "Match setup" : "Change game";
}

export function setTitle(subject?: string): void {
  document.title = titleOf(settings, subject);
}
