import type { ReplayNews } from "../../src/wire/replays.ts";

export function whoCanSee(news: ReplayNews | undefined): string {
  const who = news?.guarded
    ? "Only those who may enter this room can see them."
    : "Whoever has this room's code can list them.";
  return `Replays show the players' names. ${who}`;
}
