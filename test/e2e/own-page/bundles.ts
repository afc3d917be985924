import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build as esbuild } from "esbuild";
import { build as vite } from "vite";
import { scratch } from "../../support/compile.ts";
import { ROOT } from "../../support/server.ts";

/** Neither is given a plugin or an alias. */
export const BUNDLERS = {
  vite: (root, input, outDir) =>
    vite({
      root,
      configFile: false,
      logLevel: "warn",
      build: { outDir, rolldownOptions: { input, output: { entryFileNames: "main.js" } } },
    }),
  esbuild: (_, input, outdir) =>
    esbuild({ entryPoints: [input], bundle: true, minify: true, outdir }),
};

/** Builds the page with each bundler from a fresh compile of the package, and serves it at /BUNDLER/. */
export async function serveBundles(port) {
  const root = scratch("own-page");
  const installed = join(root, "node_modules/edgecade");
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const emit =
    "-p src --noCheck --noEmit false --rewriteRelativeImportExtensions --rootDir . --outDir";
  execFileSync(process.execPath, [tsc, ...emit.split(" "), join(installed, "lib")], { cwd: ROOT });
  cpSync(join(ROOT, "package.json"), join(installed, "package.json"));
  cpSync(join(import.meta.dirname, "main.js"), join(root, "main.js"));
  writeFileSync(join(root, "package.json"), "{}");
  const scripts = new Map();
  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    await bundle(root, join(root, "main.js"), join(root, name));
    scripts.set(`/${name}/main.js`, readFileSync(join(root, name, "main.js")));
  }
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", scripts.has(url) ? "text/javascript" : "text/html");
    response.end(scripts.get(url) ?? '<body><script type="module" src="main.js"></script>');
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return server;
}
