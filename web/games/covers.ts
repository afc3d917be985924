// The lobby shows all of these at once, and one file gzips better than four.

export * as arena from "./arena/cover.ts";
export * as platformer from "./platformer/cover.ts";
export * as soccer from "./soccer/cover.ts";
export * as spacewar from "./spacewar/cover.ts";
