import { join } from "node:path";
import { Miniflare } from "miniflare";
import { build } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { fingerprints } from "../support/fingerprints.ts";
import { ROOT } from "../support/server.ts";
import { skipWithoutBrowser } from "./suite.ts";

let script = "";
let inNode = {};

beforeAll(async () => {
  const lib = {
    entry: join(ROOT, "test/support/fingerprints.ts"),
    formats: ["iife"],
    name: "bundle",
  };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    build: { lib, write: false },
  });
  script = output[0].code;
  inNode = fingerprints();
  expect(inNode).toHaveProperty(["arena classic"]);
});

test("every game's match has the same checksum in workerd as in Node", async () => {
  const workerd = new Miniflare({
    modules: true,
    cf: false,
    compatibilityDate: "2026-04-20",
    script: `${script}; export default { fetch: () => Response.json(bundle.fingerprints()) };`,
  });
  onTestFinished(() => workerd.dispose());
  expect(await (await workerd.dispatchFetch("http://localhost")).json()).toEqual(inNode);
});

test.skipIf(skipWithoutBrowser("The checksum in Chromium"))("and in Chromium", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  expect(await (await browser.newPage()).evaluate(`${script}; bundle.fingerprints()`)).toEqual(
    inNode,
  );
});
