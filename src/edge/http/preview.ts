// A room link serves the same page as the lobby, with tags from which chat apps make a preview.
// It shows nothing that a player has typed, since those apps keep previews and pass them on.
// A browser that opens the link seldom comes here: the platform hands it the page (see wrangler.toml).

import { Hono } from "hono";
import { html } from "hono/html";
import type { RoomOptions } from "../../room/options.ts";
import { linkedCode } from "../../wire/links.ts";
import type { Env } from "../bindings.ts";
import { withRoom } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import { within } from "../stubs.ts";
import { roomLink } from "./caller.ts";
import { type CodeGuesses, throttle } from "./throttle.ts";

/** If the room takes longer to answer, the page goes without a preview. */
const TIMEOUT_MS = 1500;

export function previewRoutes(catalogue: Catalogue, guesses: CodeGuesses): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>().get("/:code{.*}", async (c) => {
    const code = linkedCode(c.req.path);
    const lookUp = async (
      known: string,
    ): Promise<Pick<RoomOptions, "game" | "players"> | undefined> => {
      await guesses.allow(c, known);
      await throttle(c, "read");
      return withRoom(c.env, known, async (room) => room.playing());
    };
    const [page, playing] = await Promise.all([
      c.env.ASSETS.fetch(new URL("/", c.req.url)),
      code ? within(TIMEOUT_MS, lookUp(code)).catch(() => undefined) : undefined,
    ]);
    const response = new Response(page.body, page);
    // The same link may name another game in a minute.
    response.headers.delete("ETag");
    response.headers.set("Cache-Control", "no-cache");
    response.headers.set("X-Robots-Tag", "noindex");
    const game = playing && !playing.players && catalogue.find(playing.game);
    if (!code || !game) return response;

    const title = `Join my game of ${game.name}`;
    const description = `${game.description ?? ""} No sign-in, no install.`.trim();
    const tags = await html`<meta property="og:type" content="website">
<meta property="og:site_name" content="Edgecade">
<meta property="og:title" content="${title}">
<meta property="og:description" content="${description}">
<meta property="og:url" content="${roomLink(c, code).url}">
<meta name="twitter:card" content="summary">`;
    return new HTMLRewriter()
      .on("title", { element: (it) => void it.setInnerContent(`${game.name} · Edgecade`) })
      .on('meta[name="description"]', {
        element: (it) => void it.setAttribute("content", description),
      })
      .on("head", { element: (it) => void it.append(String(tags), { html: true }) })
      .transform(response);
  });
}
