// Follows docs/tutorial.md as a reader would. A block counts if the line before it names a file.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./server.ts";

const MARKDOWN = readFileSync(join(ROOT, "docs/tutorial.md"), "utf8");
const BLOCK = /^(In|Create) `(.+)`:\n\n```\w+\n([\s\S]*?)^```$/gm;

function patched(source, diff, file) {
  return diff.split(/^@@\n/m).reduce((text, hunk) => {
    const lines = hunk.split(/(?<=\n)/);
    const without = (sign) =>
      `\n${lines.flatMap((line) => (line[0] === sign ? [] : line.slice(1))).join("")}`;
    const parts = `\n${text}`.split(without("+"));
    if (parts.length !== 2) {
      throw new Error(`${file} has ${parts.length - 1} places for this change:\n${hunk}`);
    }
    return parts.join(without("-")).slice(1);
  }, source);
}

/** Each numbered section, with a function that makes its changes in a project's folder. */
export const STEPS = MARKDOWN.split(/^## /m)
  .filter((section) => /^\d/.test(section))
  .map((section) => ({
    title: section.split("\n")[0],
    apply(project) {
      const blocks = [...section.matchAll(BLOCK)];
      if (blocks.length * 2 !== section.match(/^```/gm).length) {
        throw new Error(`A block in "${this.title}" names no file.`);
      }
      for (const [, verb, file, code] of blocks) {
        const path = join(project, file);
        writeFileSync(path, verb === "In" ? patched(readFileSync(path, "utf8"), code, file) : code);
      }
    },
  }));
