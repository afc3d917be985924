// A room link serves the same page as the lobby, with tags from which chat apps make a preview.
// A browser that opens the link seldom comes here: the platform hands it the page (see wrangler.toml).

import { Hono } from "hono";
import { linkedCode } from "../../wire/links.ts";
import type { SiteSettings } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { withRoom } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import { type Preview, serveLink } from "./page.ts";
import { type CodeGuesses, throttle } from "./throttle.ts";

export function previewRoutes(
  catalogue: Catalogue,
  guesses: CodeGuesses,
  site: SiteSettings,
  signsIn: boolean,
): Hono<{ Bindings: Env }> {
  const promise = site.name || signsIn ? "" : "No sign-in, no install.";
  return new Hono<{ Bindings: Env }>().get("/:code{.*}", (c) => {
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
    return serveLink(c, site, code ? lookUp(code) : Promise.resolve(undefined));
  });
}
