import { setTimeout as pause } from "node:timers/promises";
import type { Client } from "../client/client.ts";
import type { Game } from "../sim/define/game.ts";
import { connect } from "./client.ts";
import { Failure } from "./failure.ts";
import { fieldLines } from "./field-lines.ts";
import { picture } from "./picture.ts";

const TERMINAL_FRAME_MS = 100;
const FILE_FRAME_MS = 1000;
// Wrapping is off, so that a long name cannot push the grid about.
const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Draws a room until `seconds` have passed, the user interrupts, or the room ends the connection. */
export async function watch(
  link: string,
  games: readonly Game[],
  seconds = Infinity,
): Promise<void> {
  const client = (await connect(link, {
    games,
    watch: true,
    name: "Terminal",
  })) as unknown as Client;
  const { stdout } = process;
  let endsAt = performance.now() + seconds * 1000;
  const stop = (): void => {
    endsAt = 0;
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  // Such as a pipe into `head` that has had enough.
  stdout.on("error", stop);
  if (stdout.isTTY) stdout.write(ENTER_SCREEN);
  try {
    while (performance.now() < endsAt) {
      if (client.status.state === "ended") throw new Failure(client.status.reason);
      const lines = screen(client, stdout.columns ?? 100, (stdout.rows ?? 24) - 2);
      stdout.write(
        stdout.isTTY ? `\x1b[H${lines.join("\x1b[K\n")}\x1b[J` : `${lines.join("\n")}\n`,
      );
      await pause(stdout.isTTY ? TERMINAL_FRAME_MS : FILE_FRAME_MS);
    }
  } finally {
    if (stdout.isTTY) stdout.write(LEAVE_SCREEN);
    client.leave();
  }
}

function screen(client: Client, columns: number, lines: number): string[] {
  const scene = client.scene();
  if (!scene || !client.play) return [];
  const { ruleset } = client.play;
  if (!scene.focus) {
    const ranked = [...scene.seats].sort((a, b) => b.score - a.score);
    const next = ranked.find(({ avatar }) => avatar) ?? ranked[0];
    if (next && next.id !== client.following) client.follow(next.id);
  }
  const state = client.status.state === "playing" ? scene.phase : client.status.state;
  return [
    `${ruleset.game.name} on ${ruleset.levelId}: ${state}`,
    ...(ruleset.turns
      ? fieldLines(scene, ruleset).slice(0, lines)
      : picture(scene, ruleset, columns, lines)),
  ];
}
