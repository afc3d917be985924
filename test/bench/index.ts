// `npm run bench [-- PART ...] [--json]`. Each file in parts/ exports a function that returns rows of
// `{ name, value, unit, atMost?, atLeast? }`. `cost:turns` runs only what cost.ts exports as `turns`.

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

function print(part, rows) {
  const width = Math.max(...rows.map(({ name }) => name.length));
  console.log(`\n${part}`);
  for (const row of rows) {
    const value = `${Number(row.value.toPrecision(4))}`.padStart(9);
    console.log(
      `  ${row.name.padEnd(width)} ${value} ${row.unit.padEnd(10)} ${target(row)}`.trimEnd(),
    );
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
  results[part] = await run();
  if (!values.json) print(part, results[part]);
}
if (values.json) console.log(JSON.stringify(results, null, 2));
