import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { build } from "./build.ts";
import { modulePath, wranglerConfig } from "./package.ts";

export interface DevOptions {
  readonly port: number;
  readonly ip: string;
  readonly state: string;
}

/** Serves the bundled games, from a small project that it writes into the state folder. */
export async function dev({ port, ip, state }: DevOptions): Promise<number> {
  const project = resolve(state);
  const from = (path: string): string => JSON.stringify(modulePath(path));
  const files = {
    ".gitignore": "*\n",
    // It is built once, below: there is nothing here for anyone to edit.
    "wrangler.toml": wranglerConfig("edgecade").replace(/^\[build\][\s\S]*?\n\n/m, ""),
    "src/index.ts": `import { host } from ${from("src/edge/index")};
import { games } from ${from("src/games/index")};
import { build } from "../dist/build.ts";
const hosted = host({ games, build });
export const { Room, Directory, Player } = hosted;
export default hosted.app;
`,
    "web/main.ts": `import { mount } from ${from("web/index")};
import { covers, views } from ${from("web/games/index")};
import { build } from "../dist/build.ts";
mount({ build, views, covers });
`,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  await build(project);

  const wrangler = join(
    dirname(createRequire(import.meta.url).resolve("wrangler/package.json")),
    "bin/wrangler.js",
  );
  const options = [
    "--port",
    `${port}`,
    "--ip",
    ip,
    "--inspector-port",
    "0",
    "--persist-to",
    "rooms",
  ];
  const child = spawn(process.execPath, [wrangler, "dev", ...options], {
    cwd: project,
    stdio: "inherit",
  });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit");
  return code ?? 0;
}
