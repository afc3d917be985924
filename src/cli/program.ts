// The `edgecade` command's arguments. Each subcommand's code is loaded only when it runs.

import { resolve } from "node:path";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { Refusal } from "../client/net/refusal.ts";
import type { DevOptions } from "./dev.ts";
import { Failure } from "./failure.ts";
import { projectGames } from "./games.ts";
import type { LoadOptions } from "./load.ts";
import { MANIFEST } from "./package.ts";
import { plain, progressLine } from "./terminal.ts";

const MAX_SOCKETS = 5000;

function whole(min: number, max: number): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** Where a command runs, and where its results and errors go. */
export interface Shell {
  readonly folder: string;
  writeOut(text: string): void;
  writeErr(text: string): void;
}

/** Runs one command line, and returns its exit code. */
export async function run(args: readonly string[], shell: Shell): Promise<number> {
  const { folder, writeOut, writeErr } = shell;
  let code = 0;
  const program = new Command("edgecade")
    .description("Real-time multiplayer games on Cloudflare.")
    .version(MANIFEST.version)
    .exitOverride()
    .configureOutput({
      writeOut,
      writeErr,
      outputError: (message, write) => write(`${plain(message).trim()}\n`),
    });

  program
    .command("new")
    .description("write a project with a small playable game")
    .argument("<dir>", "a new or empty folder")
    .option("--example <name>", "start from a finished game instead")
    .action(async (dir: string, { example }: { example?: string }) => {
      (await import("./new.ts")).newProject(resolve(folder, dir), example);
      writeOut(`Made ${dir}. In it, run "npm install" and then "npm start".\n`);
    });

  program
    .command("build")
    .description("make this project's page and fingerprint, in dist/")
    .action(async () => (await import("./build.ts")).build(folder));

  program
    .command("zip")
    .description("pack this project's page for a portal such as itch.io")
    .argument("[server]", "where it is deployed, unless site.json says")
    .option("--out <file>", "the zip to write", "dist/portal.zip")
    .action(async (address: string | undefined, { out }: { out: string }) => {
      const server = await (await import("./zip.ts")).zip(folder, resolve(folder, out), address);
      writeOut(`Made ${out}. It plays on ${server}, whose ALLOWED_ORIGINS must list the portal.\n`);
    });

  program
    .command("maps")
    .description("import this project's Tiled maps, from src/maps/ to dist/maps/")
    .action(async () => (await import("./maps.ts")).importMaps(folder));

  program
    .command("dev")
    .description("serve the bundled games, from any folder")
    .option("--port <number>", "the port to listen on", whole(1, 65_535), 8787)
    .option("--ip <address>", "the address to listen on; 0.0.0.0 lets phones join", "localhost")
    .option("--state <dir>", "where rooms are kept", ".edgecade")
    .action(async (options: DevOptions) => {
      code = await (await import("./dev.ts")).dev({
        ...options,
        state: resolve(folder, options.state),
      });
    });

  program
    .command("load")
    .description("load a server of your own with real clients, and report")
    .argument("<url>", "the server, such as http://localhost:8787")
    .requiredOption("--game <id>", "the game to play")
    .option("--level <id>", "its level")
    .option("--players <number>", "players in each room", whole(1, MAX_SOCKETS), 8)
    .option("--rooms <number>", "rooms to make", whole(1, 500), 1)
    .option("--seconds <number>", "how long to play once all have joined", whole(1, 3600), 10)
    .option("--bots <number>", "bots that would join a lone player", whole(0, 10_000), 0)
    .option("--json", "print the report as JSON")
    .action(async (url: string, options: LoadOptions & { json?: boolean }) => {
      if (options.players * options.rooms > MAX_SOCKETS) {
        throw new Failure(`--players times --rooms may be at most ${MAX_SOCKETS}.`);
      }
      const [{ load }, { describe }] = await Promise.all([
        import("./load.ts"),
        import("./report.ts"),
      ]);
      const progress = progressLine();
      const report = await load(url, await projectGames(folder), options, progress.show).finally(
        progress.end,
      );
      writeOut(`${options.json ? JSON.stringify(report, null, 2) : describe(report)}\n`);
      const { joins, drops, mismatches } = report.failures;
      if (joins + drops + mismatches > 0) code = 1;
    });

  program
    .command("watch")
    .description("watch a room in the terminal")
    .argument("<link>", "the room's link")
    .option("--seconds <number>", "stop after this long", whole(1, 86_400))
    .action(async (link: string, { seconds }: { seconds?: number }) =>
      (await import("./watch.ts")).watch(link, await projectGames(folder), seconds),
    );

  try {
    await program.parseAsync(args, { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    // A refusal by the file system names its own cause and path.
    if (!(error instanceof Failure || error instanceof Refusal || Object(error).syscall))
      throw error;
    writeErr(`error: ${plain((error as Error).message)}\n`);
    return 1;
  }
}
