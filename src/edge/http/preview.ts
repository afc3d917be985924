// A room link serves the same page as the lobby, with tags from which chat apps make a preview.
// A browser that opens the link seldom comes here: the platform hands it the page (see wrangler.toml).

import { Hono } from "hono";
import { linkedCode } from "../../wire/links.ts";
import type { SiteSettings } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { withRoom } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import { within } from "../stubs.ts";
import { type Preview, servePage } from "./page.ts";
import { type CodeGuesses, throttle } from "./throttle.ts";

/** If the room takes longer to answer, the page goes without a preview. */
const TIMEOUT_MS = 1500;

export function previewRoutes(
  catalogue: Catalogue,
  guesses: CodeGuesses,
  site: SiteSettings,
  signsIn: boolean,
): Hono<{ Bindings: Env }> {
  const promise = site.name || signsIn ? "" : "No sign-in, no install.";
  return new Hono<{ Bindings: Env }>().get("/:code{.*}", async (c) => {
    const lookUp = async (code: string): Promise<Preview | undefined> => {
      await guesses.allow(c, code);
      await throttle(c, "read");
      const playing = await withRoom(c.env, code, async (room) => room.playing());
      const game = playing && !playing.players ? catalogue.find(playing.game) : undefined;
      return (
        game && {
          subject: game.name,
          title: `Join my game of ${game.name}`,
          description: `${game.description ?? site.description ?? ""} ${promise}`.trim(),
          path: `/r/${code}`,
        }
      );
    };
    const code = linkedCode(c.req.path.slice(site.base.length));
    const preview = code
      ? await within(TIMEOUT_MS, lookUp(code)).catch(() => undefined)
      : undefined;
    const response = await servePage(c, site, preview);
    response.headers.set("X-Robots-Tag", "noindex");
    return response;
  });
}
