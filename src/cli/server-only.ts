// A game is one module for both ends, but much of it runs only in the room. These keep that part out
// of the page, so that a player does not wait for it to load.

import { dirname, join } from "node:path";
import { type ESTree, type Plugin, type Rolldown, Visitor } from "vite";
import { modulePath } from "./package.ts";

/** Each takes the whole `World`, which no page has to call it with. */
const SERVER_HOOKS = ["start", "join", "leave", "spawn", "rules", "bot", "chat"];
/** Anything else is worked out as the module loads, and may come to no hook at all. */
const PLAIN_VALUES = ["Identifier", "FunctionExpression", "ArrowFunctionExpression"];

export function withoutServerCode(): Plugin[] {
  return [emptyServerHooks(), uncheckedConfig()];
}

/**
 * Whether a page has Valibot all the same. Its author has then combined `schema` with Valibot's own
 * builders, or runs a room in the page, and either needs the code that was left out.
 */
export function needsServerCode({ output }: Rolldown.RolldownOutput): boolean {
  return output
    .flatMap((file) => (file.type === "chunk" ? Object.entries(file.modules) : []))
    .some(
      ([id, { renderedLength }]) => id.includes("/node_modules/valibot/") && renderedLength > 0,
    );
}

/** Empties the server's hooks in each `defineGame({ … })`. The bundler drops what only they used. */
function emptyServerHooks(): Plugin {
  return {
    name: "edgecade:server-hooks",
    transform: {
      filter: { id: /\.[cm]?[jt]sx?$/, code: "defineGame(" },
      handler(code) {
        const hooks: ESTree.ObjectProperty[] = [];
        new Visitor({
          CallExpression({ callee, arguments: [game] }) {
            if (nameOf(callee) === "defineGame" && game?.type === "ObjectExpression")
              hooks.push(...game.properties.filter(isServerHook));
          },
        }).visit(this.parse(code));
        let [kept, from] = ["", 0];
        for (const { key, start, end } of hooks.sort((a, b) => a.start - b.start)) {
          // It is in a game defined inside a hook that has already gone.
          if (start < from) continue;
          kept += `${code.slice(from, start)}${nameOf(key)}() {}`;
          from = end;
        }
        return kept + code.slice(from);
      },
    },
  };
}

function isServerHook(property: ESTree.ObjectPropertyKind): property is ESTree.ObjectProperty {
  return (
    property.type === "Property" &&
    !property.computed &&
    SERVER_HOOKS.includes(nameOf(property.key)) &&
    PLAIN_VALUES.includes(property.value.type)
  );
}

function nameOf(node: ESTree.Node): string {
  return node.type === "Identifier" ? node.name : "";
}

/** A page is sent a config that the room has checked, so it is given schemas that check nothing. */
function uncheckedConfig(): Plugin {
  const standIns = new Map(
    ["schema", "config"].map((name) => [
      modulePath(`src/sim/define/${name}`),
      modulePath(`src/sim/define/unchecked/${name}`),
    ]),
  );
  return {
    name: "edgecade:unchecked-config",
    enforce: "pre",
    resolveId: {
      filter: { id: /\/(schema|config)\.[jt]s$/ },
      handler(source, importer = "") {
        const standIn = standIns.get(join(dirname(importer), source));
        // A stand-in may itself import what it stands in for.
        return standIn && standIn !== join(importer) ? this.resolve(standIn) : undefined;
      },
    },
  };
}
