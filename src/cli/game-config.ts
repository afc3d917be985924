import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_FILE } from "../wire/build.ts";
import { Failure } from "./failure.ts";

/** The owner's config file as compact JSON, if there is one. The Worker checks what it says. */
export function readGameConfig(project: string): string | undefined {
  const path = join(project, CONFIG_FILE);
  if (!existsSync(path)) return undefined;
  const text = decode(readFileSync(path));
  try {
    return JSON.stringify(JSON.parse(text.trim() ? text : "{}"));
  } catch (error) {
    const problem = (error as Error).message
      .replace(
        /position (\d+).*/,
        (_, at) => `line ${text.slice(0, Number(at)).split(/\r\n?|\n/).length}`,
      )
      .replace(/\s+/g, " ");
    throw new Failure(`${CONFIG_FILE} is not JSON: ${problem}`);
  }
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`${CONFIG_FILE} is not UTF-8. Save it again with that encoding.`);
  }
}
