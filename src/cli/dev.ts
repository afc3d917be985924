import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { build } from "./build.ts";
import { Failure } from "./failure.ts";
import { modulePath, wranglerConfig } from "./package.ts";

/** Marks a folder as this command's to overwrite. */
const MARKER = "edgecade-dev.txt";

export interface DevOptions {
  readonly port: number;
  readonly ip: string;
  /** An absolute path. */
  readonly state: string;
}

/** Serves the bundled games, from a small project that it writes into the state folder. */
export async function dev({ port, ip, state: project }: DevOptions): Promise<number> {
  if (
    existsSync(project) &&
    !existsSync(join(project, MARKER)) &&
    readdirSync(project).length > 0
  ) {
    throw new Failure(`${project} has other files in it. Give --state a new or empty folder.`);
  }
  await checkAddress(ip, port);
  writeProject(project);
  await build(project);

  const manifest = createRequire(import.meta.url).resolve("wrangler/package.json");
  const options = [
    // Named, or wrangler would prefer a wrangler.json in any folder above.
    "--config=wrangler.toml",
    `--port=${port}`,
    `--ip=${ip}`,
    "--inspector-port=0",
    "--persist-to=rooms",
  ];
  const wrangler = join(dirname(manifest), "bin/wrangler.js");
  const child = spawn(process.execPath, [wrangler, "dev", ...options], {
    cwd: project,
    stdio: "inherit",
  });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, "exit");
  return code ?? 0;
}

/** Left to itself, workerd would report this with a native stack trace. */
async function checkAddress(ip: string, port: number): Promise<void> {
  const probe = createServer().listen(port, ip);
  try {
    await once(probe, "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Failure(
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Choose another with --port.`
        : `Cannot listen on ${ip}, port ${port}: ${code}.`,
    );
  }
  await once(probe.close(), "close");
}

function writeProject(project: string): void {
  const from = (path: string): string => JSON.stringify(modulePath(path));
  const files = {
    [MARKER]: "`edgecade dev` wrote this folder. Deleting it loses only its rooms.\n",
    ".gitignore": "*\n",
    // It is built only once: there is nothing here for anyone to edit.
    "wrangler.toml": wranglerConfig("edgecade").replace(/^\[build\][\s\S]*?\n\n/m, ""),
    "src/index.ts": `import { host } from ${from("src/edge/index")};
import { games } from ${from("src/games/index")};
import { build } from "../dist/build.ts";
const hosted = host({ games, build });
export const { Room, Directory, Player, Replay, Relay } = hosted;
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
}
