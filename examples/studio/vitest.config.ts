import { defineConfig } from "vitest/config";

// Some tests play whole games, which takes a slow machine more than the usual 5 s.
export default defineConfig({ test: { testTimeout: 120_000 } });
