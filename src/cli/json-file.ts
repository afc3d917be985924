import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "./failure.ts";

/** One of the owner's files, if the project has it. A blank one is read as if it held `blank`. */
export function readJsonFile(project: string, name: string, blank = ""): unknown {
  const path = join(project, name);
  if (!existsSync(path)) return undefined;
  const text = decode(readFileSync(path), name);
  try {
    return JSON.parse(text.trim() ? text : blank);
  } catch (error) {
    const problem = (error as Error).message
      .replace(
        /position (\d+).*/,
        (_, at) => `line ${text.slice(0, Number(at)).split(/\r\n?|\n/).length}`,
      )
      .replace(/\s+/g, " ");
    throw new Failure(`${name} is not JSON: ${problem}`);
  }
}

function decode(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Failure(`${name} is not UTF-8. Save it again with that encoding.`);
  }
}
