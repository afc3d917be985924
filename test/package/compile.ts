import { ROOT } from "../support/server.ts";
import { run } from "./user.ts";

/** `edgecade new` packs what is in lib/. */
export async function setup() {
  await run(ROOT, "npm", "run", "prepare");
}
