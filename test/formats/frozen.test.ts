import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";

// If one of these fails, restore the sample. Written again by newer code, it would prove nothing.
const CHECKSUMS = {
  d007e0b: "8aaed6ffdfaf57b163e2fe904222b89829d8f8dcfd859d7ed5e55e5a2534d554",
  "replay-1.bin": "85692ab86dab05c4ab2ff13ed08c867944237aa357256658423d89c38e4369bb",
  "room-1.json": "4fcd198332ee8472606abd9860a6cd4e842c437c720c8a23cdb925838bb19d70",
};

/** Of a file, or of all the files in a folder with their names. */
function checksum(path) {
  const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true }) : [""];
  const hash = createHash("sha256");
  for (const name of inside.map((name) => name.replaceAll(sep, "/")).sort()) {
    const file = join(path, name);
    if (statSync(file).isDirectory()) continue;
    // Git may check text out with Windows line ends.
    hash.update(`${name}\0${readFileSync(file, "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  return hash.digest("hex");
}

test("every sample is as it was written", () => {
  const samples = readdirSync(import.meta.dirname).filter((name) => !/^\.|\.ts$/.test(name));
  const found = samples.map((name) => [name, checksum(join(import.meta.dirname, name))]);
  expect(Object.fromEntries(found)).toEqual(CHECKSUMS);
});
