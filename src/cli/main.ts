import { run } from "./program.ts";

process.exitCode = await run(process.argv.slice(2), {
  folder: process.cwd(),
  writeOut: (text) => process.stdout.write(text),
  writeErr: (text) => process.stderr.write(text),
});
