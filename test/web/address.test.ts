import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { filesIn } from "../../src/cli/files.ts";
import { ROOT } from "../support/server.ts";

// Either would be right at the root of a site, and wrong under a sub-path or on a portal.
test("only web/address.ts reads the page's origin or path", () => {
  const readers = filesIn(join(ROOT, "web"))
    .filter((path) => /\.tsx?$/.test(path))
    .filter((path) => /location\??\.(origin|pathname)/.test(readFileSync(path, "utf8")));
  expect(readers.map((path) => relative(ROOT, path))).toEqual([join("web", "address.ts")]);
});
