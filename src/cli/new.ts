import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Extras, findExample, layExample } from "./examples.ts";
import { Failure } from "./failure.ts";
import { HOME, MANIFEST, wranglerConfig } from "./package.ts";

const TARBALL = `edgecade-${MANIFEST.version}.tgz`;

/** pnpm runs no package's install script unless it is named here, and wrangler needs these three. */
const PNPM_SETTINGS = `packages: []
allowBuilds: { esbuild: true, sharp: true, workerd: true }
`;

/** Writes a standalone project at that absolute path, with the starter's game or an example's. */
export function newProject(project: string, exampleName?: string): void {
  const example = exampleName === undefined ? undefined : findExample(exampleName);
  const empty = (): boolean =>
    statSync(project).isDirectory() && readdirSync(project).every((name) => name === ".git");
  if (existsSync(project) && !empty())
    throw new Failure(`${project} already exists and is not an empty folder.`);
  if (!existsSync(join(HOME, "lib")))
    throw new Failure(`Edgecade has not been compiled. Run "npm ci" in ${HOME}.`);
  // What both npm and Cloudflare accept as a name.
  const name =
    basename(project)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 50)
      .replace(/^-|-$/g, "") || "game";

  vendor(join(project, "vendor"));
  cpSync(join(HOME, "template"), project, { recursive: true });
  writeFileSync(join(project, ".gitignore"), "node_modules\ndist\n.wrangler\n.dev.vars\n");
  writeFileSync(join(project, "pnpm-workspace.yaml"), PNPM_SETTINGS);
  cpSync(join(HOME, "wrangler.toml"), join(project, "wrangler.toml"));
  const extras = example ? layExample(example, project) : {};
  writeFileSync(join(project, "wrangler.toml"), wranglerConfig(name, project));
  writeFileSync(
    join(project, "package.json"),
    `${JSON.stringify(manifest(name, extras), null, 2)}\n`,
  );
}

function manifest(name: string, extras: Extras): unknown {
  const { dependencies, devDependencies = {} } = MANIFEST;
  return {
    name,
    private: true,
    type: "module",
    scripts: {
      start: "wrangler dev",
      build: "edgecade build",
      pretest: "edgecade maps",
      test: "vitest run",
      typecheck: "edgecade build && tsc",
      ...extras.scripts,
    },
    dependencies: {
      edgecade: `file:vendor/${TARBALL}`,
      hono: dependencies.hono,
      preact: dependencies.preact,
      ...extras.dependencies,
    },
    devDependencies: {
      typescript: devDependencies.typescript,
      vite: dependencies.vite,
      vitest: devDependencies.vitest,
      // Held to one minor version: later ones need Node 22, and pnpm picks them whatever Node it has.
      wrangler: dependencies.wrangler,
      ...extras.devDependencies,
    },
  };
}

/** Packs this very Edgecade into the project, which therefore needs no registry to have it. */
function vendor(destination: string): void {
  const staging = mkdtempSync(join(tmpdir(), "edgecade-"));
  try {
    for (const name of MANIFEST.files.filter((name) => existsSync(join(HOME, name))))
      cpSync(join(HOME, name), join(staging, name), { recursive: true });
    // Without its scripts: it is compiled already, and has not the tools to be compiled again.
    writeFileSync(
      join(staging, "package.json"),
      JSON.stringify({ ...MANIFEST, scripts: {} }, null, 2),
    );
    const packed = spawnSync("npm pack --silent", { cwd: staging, shell: true, encoding: "utf8" });
    if (packed.status !== 0)
      throw new Failure(`"npm pack" failed: ${packed.error?.message ?? packed.stderr}`);
    mkdirSync(destination, { recursive: true });
    cpSync(join(staging, TARBALL), join(destination, TARBALL));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
