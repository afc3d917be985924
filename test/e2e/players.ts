// What the tests of several tabs and players do again and again.

import { expect } from "vitest";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };

export const button = (within, name) =>
  within.getByRole("button", { name, exact: typeof name === "string" });
export const press = (within, name) => button(within, name).click();
export const shows = (within, text) => expect.poll(() => within.innerText()).toContain(text);
export const panel = (page) => page.getByRole("region", { name: "Buddies", exact: true });
export const toasts = (page) => page.getByRole("log", { name: "Buddy notifications" });
export const stored = (page, name) =>
  page.evaluate((name) => localStorage.getItem(`edgecade.v1.${name}`), name);

/** A browser of its own, whose player has chosen this name, if any. It has loaded nothing yet. */
export function player(site, name) {
  const localStorage = name ? [{ name: "edgecade.v1.name", value: name }] : [];
  const storageState = { cookies: [], origins: [{ origin: site.server.url, localStorage }] };
  return site.open("about:blank", { ...PHONE, storageState });
}

export async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Leaves the page in the lobby. */
export async function personalLink(site, page) {
  await page.goto(site.server.url);
  await press(panel(page), "Copy my link");
  return panel(page).getByLabel("Your personal link").inputValue();
}

export async function askToBeBuddies(page, link) {
  await page.goto(link);
  await press(page, "Add as a buddy");
  await shows(page.getByRole("main"), "Request sent");
}

/** Leaves both in the lobby. */
export async function befriend(site, ann, bob) {
  await askToBeBuddies(bob, await personalLink(site, ann));
  await press(panel(ann), /^Accept/);
  await press(bob, "Pick a game");
  await shows(panel(bob), "1 online");
}

export async function send(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

export function setHidden(page, value) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}
