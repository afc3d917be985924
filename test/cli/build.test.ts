import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { build } from "../../src/cli/build.ts";
import { filesIn } from "../../src/cli/files.ts";

const MAIN = 'import { build } from "../dist/build.ts"; console.log(build);';

/** `make` writes those files, builds, and returns what dist/build.ts exports. */
function project() {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const read = (name) => readFileSync(join(folder, name), "utf8");
  async function make(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    await build(folder);
    return JSON.parse(/{.*}/s.exec(read("dist/build.ts"))[0]);
  }
  const assets = () => readdirSync(join(folder, "dist/web/assets")).map((it) => `/assets/${it}`);
  return { folder, make, read, assets };
}

test("a build touches only the files that differ, since a dev server may be reading them", async () => {
  const { folder, make, assets, read } = project();
  await make({ "web/main.ts": MAIN, "web/public/a/b": "folder", "web/public/c": "file" });
  const made = () => filesIn(join(folder, "dist/web"));
  for (const path of made()) utimesSync(path, 0, 0);
  await make({});
  expect(made().filter((path) => statSync(path).mtimeMs > 0)).toEqual([]);

  const old = assets().find((it) => it.includes("index"));
  rmSync(join(folder, "web/public"), { recursive: true });
  await make({
    "web/main.ts": `${MAIN} alert(1);`,
    "web/public/a": "file",
    "web/public/c/d": "folder",
  });
  expect([old, assets().includes(old)]).toEqual([expect.any(String), false]);
  expect([read("dist/web/a"), read("dist/web/c/d")]).toEqual(["file", "folder"]);
});

test("the id follows all that the Worker and the page are made from, and nothing else", async () => {
  const files = {
    "wrangler.toml": 'main = "server/worker.ts"\n',
    "game-config.json": "{}",
    "server/worker.ts": `import "cloudflare:workers"; import "aliased-by-wrangler";
      import "../shared/rules.ts"; import "../dist/build.ts";`,
    "shared/rules.ts": 'import map from "../maps/one.txt"; import "dice"; console.log(map);',
    "maps/one.txt": "#S F#",
    "node_modules/dice/index.js": "console.log(6);",
    "src/game.ts": "export const move = (e) => (e.x += 4);",
    "web/main.ts": `${MAIN} import "../shared/view.ts"; import "./page.css";`,
    "shared/view.ts": "console.log(1);",
    "web/page.css": '@import "../shared/theme.css";',
    "shared/theme.css": "a { top: 0 }",
  };
  const { make } = project();
  const ids = [(await make(files)).id];
  const edits = {
    "wrangler.toml": "[vars]",
    "game-config.json": "\n",
    "shared/rules.ts": ";",
    "maps/one.txt": "#",
    "node_modules/dice/index.js": ";",
    "src/game.ts": ";",
    "shared/view.ts": ";",
    "shared/theme.css": "b { top: 0 }",
  };
  for (const [name, more] of Object.entries(edits)) {
    const { id } = await make({ [name]: files[name] + more });
    expect(ids, name).not.toContain(id);
    ids.push(id);
  }
  expect((await make({ ...files, "README.md": "", "shared/unused.ts": "" })).id).toBe(ids[0]);
});

describe("game-config.json", () => {
  const config = { arena: { levels: { cafe: { name: "Café" } } } };
  const text = JSON.stringify(config, null, 2);
  const built = (content) => project().make({ "web/main.ts": MAIN, "game-config.json": content });

  test("goes to the Worker and not to the page, as Notepad saves it too", async () => {
    const { make, read, assets } = project();
    const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`;
    const stamp = await make({ "web/main.ts": MAIN, "game-config.json": saved });
    expect(JSON.parse(stamp.config)).toEqual(config);
    const page = assets().map((it) => read(`dist/web${it}`));
    expect(page.join()).toContain(stamp.id);
    expect(page.join()).not.toContain("cafe");
  });

  test.each([
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), "is not UTF-8"],
    ["Windows-1252", Buffer.from(text, "latin1"), "is not UTF-8"],
    ["a trailing comma", '{\r\n"arena": {},\r\n}', /is not JSON: .* line 3$/],
  ])("with %s is refused", async (_, content, message) => {
    await expect(built(content)).rejects.toThrow(message);
  });
});

describe("browsers may keep for ever", () => {
  const kept = (read) => read("dist/web/_headers").match(/^\/.*(?=\n.*immutable)/gm) ?? [];

  test("the hashed files, and no other path", async () => {
    const { make, read, assets } = project();
    await make({ "web/main.ts": MAIN, "web/public/assets/logo.png": "" });
    expect(kept(read)).toEqual(assets().filter((it) => it !== "/assets/logo.png"));
    expect(kept(read)).toHaveLength(2);
    await make({ "web/public/_headers": "/*\n  Cache-Control: no-store\n" });
    expect(kept(read)).toEqual([]);
  });

  test("as many as Cloudflare has rules for, the script first", async () => {
    const { make, read } = project();
    const images = Array.from({ length: 120 }, (_, i) => [`web/${i}.png`, `${i}`.repeat(9999)]);
    const main = 'console.log(import.meta.glob("./*.png", { eager: true }));';
    await make({ "web/main.ts": main, ...Object.fromEntries(images) });
    expect(read("dist/web/_headers").match(/^\//gm)).toHaveLength(100);
    expect(kept(read)[0]).toMatch(/\.js$/);
  });
});

test("a project's own page is compiled for the oldest browsers, and checks for older ones first", async () => {
  const { make, read, assets } = project();
  await make({
    "web/index.html": '<head></head><script type="module" src="./main.ts"></script>',
    "web/main.ts": 'import "./page.css"; console.log(class { static { console.log(this); } });',
    "web/page.css": "a { top: 0; & b { user-select: none } }",
  });
  const [check, page] = read("dist/web/index.html").match(/\/assets\/[^"]+\.js/g);
  expect(read(`dist/web${check}`)).toContain("too old");
  // Safari 16 has neither static blocks nor nested rules, and wants the prefix.
  expect(read(`dist/web${page}`)).not.toMatch(/static\s*{/);
  const css = assets().find((it) => it.endsWith(".css"));
  expect(read(`dist/web${css}`)).toContain("a b{-webkit-user-select:none");
});

test("only a development build has the side-by-side page, and lets only that be framed", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const { make, read, assets } = project();
  const page = JSON.stringify(join(import.meta.dirname, "../../web/index.ts"));
  const built = async (command) => {
    vi.stubEnv("WRANGLER_COMMAND", command);
    await make({
      "web/main.ts": `${MAIN} import { mount } from ${page}; mount({ build, views: {} });`,
    });
    const code = assets()
      .map((file) => read(`dist/web${file}`))
      .join();
    const framed = read("dist/web/_headers").match(/^\/.*(?=(\n .*)*frame-ancestors 'self')/gm);
    return { traces: /side by side|\/dev\b|dev-panes/i.test(code), framed };
  };
  expect(await built("dev")).toEqual({ traces: true, framed: ["/dev/*"] });
  expect(await built("deploy")).toEqual({ traces: false, framed: null });
});
