// `npm run bench [-- PART ...] [--json]`. Each file in parts/ exports a function that returns rows of
// `{ name, value, unit, atMost?, atLeast? }`, and `least`, `most` and `runs` where the value is a median.
// `cost:turns` runs only what cost.ts exports as `turns`.

import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";

const known = readdirSync(new URL("parts", import.meta.url)).map((file) =>
  file.replace(/\.ts$/, ""),
);
const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const stranger = positionals.find((part) => !known.includes(part.split(":")[0]));
if (stranger) {
  console.error(`There is no part "${stranger}"; the parts are ${known.join(", ")}.`);
  process.exit(2);
}

function target({ value, atMost, atLeast }) {
  if (atMost !== undefined) return `at most ${atMost}: ${value <= atMost ? "met" : "MISSED"}`;
  if (atLeast !== undefined) return `at least ${atLeast}: ${value >= atLeast ? "met" : "MISSED"}`;
  return "";
}

const rounded = (value) => `${Number(value.toPrecision(4))}`;

function range({ least, most, runs }) {
  return runs?.length > 1 ? `(${rounded(least)} to ${rounded(most)} in ${runs.length} runs)` : "";
}

function print(part, rows, seconds) {
  const width = Math.max(...rows.map(({ name }) => name.length));
  console.log(`\n${part}, in ${Math.round(seconds)} s`);
  for (const row of rows) {
    const value = rounded(row.value).padStart(9);
    const notes = [range(row), target(row)].filter(Boolean).join(" ");
    console.log(`  ${row.name.padEnd(width)} ${value} ${row.unit.padEnd(10)} ${notes}`.trimEnd());
  }
}

const results = {};
for (const part of positionals.length > 0 ? positionals : known) {
  const [file, piece = "default"] = part.split(":");
  const { [piece]: run } = await import(`./parts/${file}.ts`);
  if (!run) {
    console.error(`The part "${file}" has no piece "${piece}".`);
    process.exit(2);
  }
  const began = performance.now();
  results[part] = await run();
  if (!values.json) print(part, results[part], (performance.now() - began) / 1000);
}
if (values.json) console.log(JSON.stringify(results, null, 2));
