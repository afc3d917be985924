/** What `edgecade build` writes to dist/build.ts, for both the Worker and the page to import. */
export interface Build {
  /** A hash of the project's and the engine's sources. */
  readonly id: string;
  /** Edgecade's. */
  readonly version: string;
  /** Under `wrangler dev`, where a game's mistakes are looked for and reported. */
  readonly development: boolean;
}
