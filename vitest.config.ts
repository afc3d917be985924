import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { cloudflareTest } from "@cloudflare/vitest-pool-workers";
import { defineConfig } from "vitest/config";
import { OFFLINE } from "./test/support/offline.ts";
import { SOURCES } from "./test/support/sources.ts";

Object.assign(process.env, OFFLINE);

/** The browser tests that `npm test` runs. The others play whole matches, and are `npm run test:tour`. */
const CORE_E2E = ["test/e2e/arena.test.ts", "test/e2e/engines.test.ts"];

/** Long seeded runs in virtual time, which are `npm run test:sweeps`. */
const SWEEPS = [
  "test/{buddies,room}/fuzz.test.ts",
  "test/client/{feel,shots,truth}.test.ts",
  "test/games/*/{bots,feel,lag}.test.ts",
  "test/match/door.test.ts",
  "test/replication/{foretell,frames}.test.ts",
  "test/room/soak.test.ts",
];

/** A project that runs in Node, on every core. */
const inNode = (test: object) => ({
  // A test that imports the package by its name gets the sources, not a lib/ that may be stale.
  resolve: {
    alias: Object.entries(SOURCES).map(([name, path]) => ({
      find: new RegExp(`^${name}$`),
      replacement: path,
    })),
  },
  test: { maxWorkers: "100%", testTimeout: 300_000, hookTimeout: 120_000, ...test },
});

const IN_REAL_TIME = {
  testTimeout: 180_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
  // By this a server knows that an earlier one has built the page.
  env: { TEST_RUN: randomUUID() },
  // Real time needs the machine to itself.
  fileParallelism: false,
  sequence: { groupOrder: 2 },
};

export default defineConfig({
  test: {
    // Many tests crowd a viewer on purpose.
    onConsoleLog: (line) => !line.includes("interest.maxEntities is"),
    projects: [
      inNode({
        name: "node",
        include: ["test/**/*.test.ts", "examples/*/test/**/*.test.ts"],
        exclude: ["test/{edge,e2e,package}/**", "test/formats/*/**", ...SWEEPS],
      }),
      inNode({ name: "sweeps", include: SWEEPS }),
      {
        plugins: [cloudflareTest({ wrangler: { configPath: "./wrangler.toml" } })],
        test: {
          name: "workers",
          // Passing on a line that an aborted object logs can leave the run hanging at its end.
          disableConsoleIntercept: true,
          // More than the cores, since these tests mostly wait for alarms and hibernation.
          maxWorkers: availableParallelism() + 1,
          include: ["test/edge/**/*.test.ts"],
          setupFiles: "test/edge/in-order.ts",
          testTimeout: 60_000,
          sequence: { groupOrder: 1 },
        },
      },
      { test: { ...IN_REAL_TIME, name: "e2e", include: CORE_E2E } },
      {
        test: { ...IN_REAL_TIME, name: "tour", include: ["test/e2e/*.test.ts"], exclude: CORE_E2E },
      },
    ],
  },
});
