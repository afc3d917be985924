import { ReplayScenes } from "../../src/client/replay/scenes.ts";
import { type Replay, readReplay } from "../../src/replay/reader.ts";
import type { ReplayInfo } from "../../src/wire/replays.ts";
import type { Refusal } from "../asking/ask.ts";
import { loadCode } from "../asking/code.ts";
import { preload } from "../kit/assets.ts";
import type { GameView } from "../kit/view.ts";
import { server } from "../server.ts";
import type { Site } from "../site.ts";
import type { Mood } from "../ui/brand.tsx";

export interface Watchable {
  readonly view: GameView;
  readonly scenes: ReplayScenes;
}

/** Why a replay cannot be shown, where asking again would not help. */
export interface Unwatchable {
  readonly mood: Mood;
  readonly title: string;
  readonly text: string;
}

const EXPIRED: Unwatchable = {
  mood: "lost",
  title: "There is no replay here",
  text: "It has expired or been deleted, or the link is not complete.",
};

/** Rejects with a `Refusal` only for what may pass, such as a failing network. */
export async function loadReplay(site: Site, id: string): Promise<Watchable | Unwatchable> {
  const path = `/api/replays/${id}`;
  const described = server.askAsPlayer<ReplayInfo>(path);
  try {
    const [info, view, file] = await Promise.all([
      described,
      described.then((info) => loadView(site, info)),
      server.download(`${path}/data`),
    ]);
    return await open(file, view, info.config);
  } catch (error) {
    const { code, message } = error as Refusal;
    if (code === "unknown-replay" || code === "not-found") return EXPIRED;
    if (code !== "refused") throw error;
    return { mood: "sorry", title: "You cannot watch this replay", text: message };
  }
}

async function loadView({ views }: Site, info: ReplayInfo): Promise<GameView | undefined> {
  if (info.config === undefined || !Object.hasOwn(views, info.game)) return undefined;
  return loadCode(async () => {
    const { default: view } = await views[info.game]();
    await preload(view.assets);
    return view;
  });
}

async function open(
  file: Uint8Array,
  view: GameView | undefined,
  config: unknown,
): Promise<Watchable | Unwatchable> {
  let replay: Replay;
  try {
    replay = await readReplay(file);
  } catch (error) {
    return { mood: "hurt", title: "This replay cannot be played", text: Object(error).message };
  }
  const { name } = replay.header;
  if (!view) {
    const text = `This is a replay of ${name}, which this site no longer has.`;
    return { mood: "lost", title: "This game is gone", text };
  }
  try {
    return { view, scenes: new ReplayScenes(replay, view.game, config) };
  } catch (error) {
    console.error(error);
    const text = `${name} has changed too much since it was recorded.`;
    return { mood: "hurt", title: "This replay cannot be played", text };
  }
}
