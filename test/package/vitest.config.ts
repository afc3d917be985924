import { defineConfig } from "vitest/config";

// Apart from `npm test`, because these install from the registry and take minutes.
export default defineConfig({
  test: {
    include: ["test/package/**/*.test.ts"],
    globalSetup: "test/package/pack.ts",
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 90_000, interval: 200 } },
    // Each file has folders and ports of its own, and spends most of its time on one core.
    maxWorkers: 2,
  },
});
