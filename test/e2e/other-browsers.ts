// Drives a stock Firefox by WebDriver BiDi, and WebKitGTK by WebDriver. Playwright needs patched
// builds of both, which Debian does not have. Each `launch` gives the same few methods.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import WebSocket from "ws";
import { onPath } from "../support/browser.ts";
import { freePort } from "../support/server.ts";

const SIZE = { width: 800, height: 560 };
const STARTING = { timeout: 60_000, interval: 200 };
const FIREFOX = onPath("firefox-esr", "firefox");
const [DRIVER, XVFB] = [onPath("WebKitWebDriver"), onPath("Xvfb")];

export const BROWSERS = {
  Firefox: { lack: !FIREFOX && "No Firefox was found on PATH", launch: launchFirefox },
  WebKit: {
    lack: !(DRIVER && XVFB) && "WebKitWebDriver or Xvfb was not found on PATH",
    launch: launchWebKit,
  },
};

const running = [];

/** Ends all that was started, even by a launch that never finished. */
export function stopBrowsers() {
  for (const child of running.splice(0)) child.kill();
}

function start(program, args, options) {
  const child = spawn(program, args, { stdio: "ignore", ...options });
  running.push(child);
  return child;
}

async function launchFirefox() {
  const port = await freePort();
  const profile = mkdtempSync(join(tmpdir(), "edgecade-firefox-"));
  const args = ["--headless", "--profile", profile, "--remote-debugging-port", port];
  const exited = once(start(FIREFOX, args), "exit");
  const socket = await vi.waitFor(async () => {
    const attempt = new WebSocket(`ws://127.0.0.1:${port}/session`);
    await once(attempt, "open");
    return attempt;
  }, STARTING);
  const answers = [];
  socket.on("message", (text) => answers[JSON.parse(text).id]?.(JSON.parse(text)));
  async function call(method, params) {
    const { error, message, result } = await new Promise((answer) =>
      socket.send(JSON.stringify({ id: answers.push(answer) - 1, method, params })),
    );
    if (error || result.exceptionDetails)
      throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }

  await call("session.new", { capabilities: {} });
  const [{ context }] = (await call("browsingContext.getTree", {})).contexts;
  await call("browsingContext.setViewport", { context, viewport: SIZE });
  return {
    goto: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    async evaluate(run) {
      const expression = `JSON.stringify((${run})() ?? null)`;
      const script = { expression, target: { context }, awaitPromise: false };
      return JSON.parse((await call("script.evaluate", script)).result.value);
    },
    act: (actions) => call("input.performActions", { context, actions }),
    screenshot: async () => (await call("browsingContext.captureScreenshot", { context })).data,
    async close() {
      await call("browser.close", {});
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

async function launchWebKit() {
  const port = await freePort();
  // WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number.
  const screen = start(XVFB, ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const env = { ...process.env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11" };
  start(DRIVER, [`--port=${port}`], { env });
  let base = `http://127.0.0.1:${port}`;
  async function call(method, path, body) {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}. ${value.message}`);
    return value;
  }

  await vi.waitFor(() => call("GET", "/status"), STARTING);
  base += `/session/${(await call("POST", "/session", { capabilities: {} })).sessionId}`;
  await call("POST", "/window/rect", SIZE);
  return {
    goto: (url) => call("POST", "/url", { url }),
    evaluate: (run) => call("POST", "/execute/sync", { script: `return (${run})()`, args: [] }),
    act: (actions) => call("POST", "/actions", { actions }),
    screenshot: () => call("GET", "/screenshot"),
    close: () => call("DELETE", ""),
  };
}
