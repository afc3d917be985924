// The studio's own API, beside Edgecade's.

import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { cors } from "hono/cors";
import { HTTPException } from "hono/http-exception";
import { COLOURS, type Profile, type Session } from "../profile.ts";
import type { Bindings } from "./bindings.ts";
import { addAccount, leaders, setColour } from "./database.ts";
import { tokenFor, whoHolds } from "./tokens.ts";

type Call = Context<{ Bindings: Bindings }>;
type OpenRoom = (env: Bindings, key: string) => Promise<{ code: string }>;

const LONGEST_TEXT = 20;

export function studioRoutes(openRoom: OpenRoom): Hono<{ Bindings: Bindings }> {
  return (
    new Hono<{ Bindings: Bindings }>()
      // Any origin may ask: no cookie is read here, so another site has nothing to borrow.
      .use(cors(), bodyLimit({ maxSize: 1000, onError: () => refuse(413, "That is too long.") }))
      // A studio that has accounts already would check a password or a store's ticket here.
      .post("/accounts", async (c) => {
        await throttle(c);
        const name = await textIn(c, "name");
        const id = crypto.randomUUID();
        const token = await tokenFor(id, c.env);
        return c.json({ token, profile: await addAccount(c.env.DB, id, name) } satisfies Session);
      })
      .post("/session", async (c) => {
        const { id, profile } = await signedIn(c);
        return c.json({ token: await tokenFor(id, c.env), profile } satisfies Session);
      })
      .post("/colour", async (c) => {
        const { id, profile } = await signedIn(c);
        const wish = await textIn(c, "colour");
        const colour =
          COLOURS.find((it) => it === wish) ??
          refuse(400, `The colours are ${COLOURS.join(", ")}.`);
        await setColour(c.env.DB, id, colour);
        return c.json({ ...profile, colour } satisfies Profile);
      })
      // Everyone who gives the same word gets the same room.
      .post("/parties", async (c) => {
        await throttle(c);
        await signedIn(c);
        const word = await textIn(c, "word");
        return c.json(await openRoom(c.env, `party ${word.toLowerCase()}`));
      })
      .get("/leaderboard", async (c) => c.json(await leaders(c.env.DB)))
      .onError((error, c) => {
        const known = error instanceof HTTPException;
        if (!known || error.status >= 500) console.error(error);
        if (known) return c.json({ error: error.message }, error.status);
        return c.json({ error: "Something went wrong on the server. Its log says what." }, 500);
      })
  );
}

function refuse(status: HTTPException["status"], message: string): never {
  throw new HTTPException(status, { message });
}

async function signedIn(c: Call): Promise<{ id: string; profile: Profile }> {
  const who = await whoHolds(c.req.header("Authorization")?.replace(/^Bearer /, ""), c.env);
  return "refuse" in who ? refuse(401, who.refuse) : who;
}

async function throttle(c: Call): Promise<void> {
  const key = `studio ${c.req.header("CF-Connecting-IP")}`;
  if (!(await c.env.ROOM_RATE.limit({ key })).success) refuse(429, "Try again in a minute.");
}

/** One short line from the request's JSON. */
async function textIn(c: Call, key: string): Promise<string> {
  const value = (await c.req.json().catch(() => undefined))?.[key];
  const text = typeof value === "string" ? value.normalize().replace(/\s+/g, " ").trim() : "";
  const visible = /[\p{L}\p{N}\p{S}]/u.test(text) && !/[\p{Cc}\p{Bidi_Control}]/u.test(text);
  if (visible && [...text].length <= LONGEST_TEXT) return text;
  return refuse(400, `A ${key} needs 1 to ${LONGEST_TEXT} letters, digits or signs.`);
}
