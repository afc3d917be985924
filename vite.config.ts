import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const root = import.meta.dirname;

/** Hashes the game and engine sources into a module that the Worker and the page both import. */
function fingerprint(): Plugin {
  return {
    name: "fingerprint",
    buildStart(): void {
      const hash = createHash("sha256");
      const names = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" });
      for (const name of names.filter((name) => /\.\w+$/.test(name)).sort()) {
        hash.update(name).update(readFileSync(join(root, "src", name)));
      }
      const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
      const path = join(root, "dist/build.ts");
      const source = `export const VERSION = "${version}";\nexport const BUILD = "${hash.digest("hex").slice(0, 12)}";\n`;
      // Rewriting the same text would still restart a running dev server.
      if (existsSync(path) && readFileSync(path, "utf8") === source) return;
      mkdirSync(join(root, "dist"), { recursive: true });
      writeFileSync(path, source);
    },
  };
}

export default defineConfig({
  root: join(root, "web"),
  logLevel: "warn",
  plugins: [fingerprint()],
  build: { outDir: join(root, "dist/web"), emptyOutDir: true, target: "es2022" },
});
