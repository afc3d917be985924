// `edgecade/host`: serves games from a Worker. Every export here is a promise.

export { host } from "./host.ts";
