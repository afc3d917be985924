// `edgecade/host`: serves games from a Worker. Every export here is a promise.

export type { MatchResult } from "../room/results/result.ts";
export { host } from "./host.ts";
