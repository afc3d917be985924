import type { SiteSettings } from "./site.ts";

/** The owner's changes to the games, beside wrangler.toml. */
export const CONFIG_FILE = "game-config.json";

/** What `edgecade build` writes to dist/build.ts, for both the Worker and the page to import. */
export interface Build {
  /** A hash of all that the Worker and the page are made from. */
  readonly id: string;
  /** Edgecade's. */
  readonly version: string;
  /** Under `wrangler dev`, where a game's mistakes are looked for and reported. */
  readonly development: boolean;
  /** The text of CONFIG_FILE, if the project has one. Only the Worker is given it. */
  readonly config?: string;
  /** The sites that may frame the page. Only the Worker of a development build is told. */
  readonly framers?: readonly string[];
  /** Absent if the project has no site.json. */
  readonly site?: SiteSettings;
}
