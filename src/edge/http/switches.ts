// Refuses whatever the owner's site.json has turned off.

import { Hono } from "hono";
import type { SiteSettings } from "../../wire/site.ts";
import type { Doors } from "../doors.ts";
import { ApiError } from "../errors.ts";

export function turnedOffRoutes({ buddies, newRooms }: SiteSettings): Hono {
  const refuse = (message: string) => (): never => {
    throw new ApiError(403, "turned-off", message);
  };
  const routes = new Hono();
  if (!buddies) routes.all("/players/*", refuse("This site has no buddies."));
  if (!newRooms) routes.post("/rooms", refuse("Players cannot make rooms on this site."));
  return routes;
}

/** All that players type passes through `screen`, in rooms and between buddies, so chat is stopped there. */
export function withSwitches(doors: Doors<unknown>, { chat }: SiteSettings): Doors<unknown> {
  if (chat) return doors;
  return {
    ...doors,
    screen: (words) =>
      words.kind === "name" ? doors.screen?.(words) : { refuse: "This site has no chat." },
  };
}
