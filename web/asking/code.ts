import { server } from "../server.ts";
import { Refusal } from "./ask.ts";

/**
 * Fetches a part of the page. A browser does not say why that failed, so the server is asked: it is
 * `unreachable`, or a deploy has left this page `outdated`, or else the part is `unloadable`.
 */
export function loadCode<T>(load: () => Promise<T>): Promise<T> {
  return load().catch(async () => {
    const { build } = await server.ask<{ build: string }>("/api/health");
    if (build !== (server.options.build ?? build))
      throw new Refusal("This page is out of date.", "outdated");
    // The network may have come back between the two.
    return load().catch(({ message }) => {
      throw new Refusal(message, "unloadable");
    });
  });
}

/** Only a reload fetches a new version, or makes an older browser forget that an import failed. */
export function needsReload({ code }: Refusal): boolean {
  return code === "outdated" || code === "unloadable";
}
