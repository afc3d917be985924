// Before it hands any event to the Worker or to an object, the test pool imports the Worker again.
// That is a call to Node, and two such calls may be answered in either order. So two messages on one
// socket could swap places, which on Cloudflare they never do. Importing it only once prevents that.

const { moduleRunner } = globalThis.__vitest_mocker__;
const importAnew = moduleRunner.import.bind(moduleRunner);
let worker = null;

moduleRunner.import = (path) => {
  if (!path.endsWith("/src/index.ts")) return importAnew(path);
  worker ??= importAnew(path);
  return worker;
};
