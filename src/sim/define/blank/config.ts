// A page's stand-in for ../config.ts, to go with the schemas beside it.

export * from "../config.ts";
export { blank as loadConfig } from "./schema.ts";

export const NO_CONFIG: object = {};
