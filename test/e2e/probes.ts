// What the browser tests look at and touch a page with.

import axe from "axe-core";
import jsQR from "jsqr";
import { expect } from "vitest";
import { screenshot } from "../support/browser.ts";

/** In the page: whatever is out of reach, too small to press, or in the way. */
export function layoutFaults() {
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((element) => element.checkVisibility())
      .map((element) => [
        element.ariaLabel ?? element.textContent,
        element.getBoundingClientRect(),
      ]);
  const meet = (a, b) =>
    a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const [[, canvas]] = boxes(".room > canvas");
  const { you, entities } = window.edgecade.scene();
  const { x, y } = window.edgecade.toScreen(entities.find(({ id }) => id === you));
  const avatar = new DOMRect(canvas.x + x - 10, canvas.y + y - 10, 20, 20);
  const { clientWidth, clientHeight } = document.documentElement;
  const faults = meet(avatar, canvas) ? [] : ["the avatar is out of sight"];
  for (const [name, box] of boxes(".bar button, .pad")) {
    if (box.left < 0 || box.right > clientWidth || box.bottom > clientHeight)
      faults.push(`${name} is off the screen`);
    if (Math.min(box.width, box.height) < 32) faults.push(`${name} is too small`);
  }
  const overlays = boxes(".pad, .first-play, .hud, .scores");
  for (const [i, [name, box]] of overlays.entries()) {
    if (meet(box, avatar)) faults.push(`${name} covers the avatar`);
    for (const [other, its] of overlays.slice(0, i))
      if (meet(box, its)) faults.push(`${name} covers ${other}`);
  }
  if (clientHeight > clientWidth && boxes(".pad").some(([, box]) => meet(box, canvas)))
    faults.push("the pads are over the canvas");
  return faults;
}

/** Fingers on the glass. Each call gives all of them, as the protocol wants. */
export async function fingers(page) {
  const cdp = await page.context().newCDPSession(page);
  return (type, ...points) =>
    cdp.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}

export async function centreOf(page, control) {
  const { x, y, width, height } = await page.locator(`[data-control="${control}"]`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Counts the binary messages that a page sends, the sounds that it starts, and its wake locks. */
export function instrument() {
  window.counts = { inputs: 0, sounds: 0, wakeLocks: 0 };
  if (navigator.wakeLock)
    navigator.wakeLock.request = async () => {
      window.counts.wakeLocks++;
      return { release() {} };
    };
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (typeof data !== "string") window.counts.inputs++;
    send.call(this, data);
  };
  const { start } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.start = function (...args) {
    window.counts.sounds++;
    start.apply(this, args);
  };
}

/** Serves a bundled game's view as `change` makes it, which runs in the page. */
export function alterView(page, game, change) {
  return page.route(new RegExp(`/assets/${game}-[\\w-]+\\.js$`), async (route) => {
    const response = await route.fetch();
    // The game's rules may be a chunk of the same name.
    if (!/ as default\b/.test(await response.text())) return route.fulfill({ response });
    const body = `import view from "${route.request().url()}?real"; export default (${change})(view);`;
    return route.fulfill({ contentType: "text/javascript", body });
  });
}

/** Draws the QR code as the browser would show it, and reads it as a camera would. */
export async function scan(page) {
  const png = await page.getByRole("img", { name: /QR code/ }).screenshot();
  const { data, width, height } = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const ctx = new OffscreenCanvas(image.width, image.height).getContext("2d");
      ctx.drawImage(image, 0, 0);
      const { data, width, height } = ctx.getImageData(0, 0, image.width, image.height);
      return { data: data.join(), width, height };
    },
    [...png],
  );
  return jsQR(Uint8ClampedArray.from(data.split(",")), width, height)?.data;
}

/** Fails on whatever axe finds, however minor. */
export async function audit(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(found, name).toEqual([]);
  expect(passes.length).toBeGreaterThan(10);
  await screenshot(page, `page-${name}`);
}
