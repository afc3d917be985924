// `npm run bench [-- PART ...] [--json]`. Each file in parts/ exports a function that returns rows of
// `{ name, value, unit, atMost?, atLeast? }`.

import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";

const known = readdirSync(new URL("parts", import.meta.url)).map((file) =>
  file.replace(/\.ts$/, ""),
);
const { values, positionals } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const stranger = positionals.find((part) => !known.includes(part));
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
  results[part] = await (await import(`./parts/${part}.ts`)).default();
  if (!values.json) print(part, results[part]);
}
if (values.json) console.log(JSON.stringify(results, null, 2));
