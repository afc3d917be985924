import { type ExecutionContext, Hono } from "hono";
import type { Env } from "../bindings.ts";

type App = Hono<{ Bindings: Env }>;

/**
 * Offers `site`, whose routes all start with `base`, the requests under that path. Every other path
 * is left to the owner's own app, which may mount this one at "/" or at `base` to the same effect.
 */
export function underPath(base: string, site: App): App {
  const offer = (request: Request, env: Env, ctx: ExecutionContext): Promise<Response> =>
    // Hono goes on to the next route when it is given no response.
    (`${new URL(request.url).pathname}/`.startsWith(`${base}/`)
      ? site.fetch(request, env, ctx)
      : undefined) as Promise<Response>;
  return new Hono<{ Bindings: Env }>()
    .mount("/", offer, { replaceRequest: false })
    .notFound((c) =>
      c.req.path === "/" ? c.redirect(`${base}/`) : c.text(`This site is at ${base}/.`, 404),
    );
}
