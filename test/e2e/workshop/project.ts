import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../support/server.ts";

export const from = (path) => JSON.stringify(join(ROOT, path));

/** Writes a project that serves this folder's games, or has `others` for files, and returns its path. */
export function workshop(folder = "workshop", others = {}) {
  const project = join(ROOT, "test-results", folder);
  const files = {
    "wrangler.toml": readFileSync(join(ROOT, "wrangler.toml"), "utf8").replace(
      /^command = .*/m,
      `command = 'tsx ${from("src/cli/main.ts")} build'`,
    ),
    // Wrangler builds once more at its start if a path in watch_dir is missing.
    "game-config.json": "{}",
    "site.json": "{}",
    "src/index.ts": `import { host } from ${from("src/edge/index.ts")};
      import { darts, leaning, nim } from ${from("test/e2e/workshop/games.ts")};
      import { build } from "../dist/build.ts";
      const hosted = host({ games: [darts, nim, leaning], build });
      export const { Room, Directory, Player, Replay, Relay } = hosted;
      export default hosted.app;`,
    "web/main.ts": `import { mount } from ${from("web/index.ts")};
      import { build } from "../dist/build.ts";
      mount({ build, views: {
        darts: () => import(${from("test/e2e/workshop/darts.tsx")}),
        leaning: () => import(${from("test/e2e/workshop/leaning.ts")}),
        nim: () => import(${from("test/e2e/workshop/nim.tsx")}),
      } });`,
  };
  for (const [name, text] of Object.entries({ ...files, ...others })) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  return project;
}
