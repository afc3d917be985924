// A game is one module for both ends, but much of it runs only in the room. These keep that part out
// of the page, so that a player does not wait for it to load.

import { dirname, join, sep } from "node:path";
import { type ESTree, type Plugin, type Rolldown, Visitor } from "vite";
import { CODE, modulePath } from "./package.ts";

/** Each takes the whole `World`, which no page has to call it with. */
const SERVER_HOOKS = ["start", "join", "leave", "spawn", "rules", "bot", "chat"];
/** Anything else is worked out as the module loads, and may come to no hook at all. */
const PLAIN_VALUES = ["Identifier", "FunctionExpression", "ArrowFunctionExpression"];

const DEFINE = join(CODE, "src/sim/define", sep);
const BUNDLED_GAMES = join(CODE, "src/games", sep);

export function withoutServerCode(): Plugin[] {
  return [emptyServerParts(), blankSchemas(), pureGames()];
}

/**
 * Whether a page built with those may miss what they left out: it reads a config's `defaults`, or has
 * Valibot all the same, for a schema of its own or to run a room. A false alarm costs only bytes.
 */
export function needsServerCode({ output }: Rolldown.RolldownOutput): boolean {
  return output
    .flatMap((file) => (file.type === "chunk" ? Object.entries(file.modules) : []))
    .filter(([id, { renderedLength }]) => renderedLength > 0 && !join(id).startsWith(DEFINE))
    .some(([id, { code }]) => /node_modules.valibot\b/.test(id) || /\bdefaults\b/.test(code ?? ""));
}

/** Empties the config and the server's hooks in each `defineGame({ … })`, so what only they used is dropped. */
function emptyServerParts(): Plugin {
  return {
    name: "edgecade:server-parts",
    transform: {
      filter: { id: /\.[cm]?[jt]sx?$/, code: "defineGame(" },
      handler(code) {
        const parts: ESTree.ObjectProperty[] = [];
        new Visitor({
          CallExpression({ callee, arguments: [game] }) {
            if (nameOf(callee) === "defineGame" && game?.type === "ObjectExpression")
              parts.push(...game.properties.filter(isServerPart));
          },
        }).visit(this.parse(code));
        let [kept, from] = ["", 0];
        for (const { key, start, end } of parts.sort((a, b) => a.start - b.start)) {
          // It is in a game defined inside a hook that has already gone.
          if (start < from) continue;
          const name = nameOf(key);
          kept += code.slice(from, start) + (name === "config" ? "config: {}" : `${name}() {}`);
          from = end;
        }
        return kept + code.slice(from);
      },
    },
  };
}

function isServerPart(property: ESTree.ObjectPropertyKind): property is ESTree.ObjectProperty {
  if (property.type !== "Property" || property.computed) return false;
  const name = nameOf(property.key);
  return (
    name === "config" || (SERVER_HOOKS.includes(name) && PLAIN_VALUES.includes(property.value.type))
  );
}

function nameOf(node: ESTree.Node): string {
  return node.type === "Identifier" ? node.name : "";
}

/**
 * A project's schemas are built as its modules load, used or not, so they are given builders that do
 * nothing. The checks on what a game declares go the same way.
 */
function blankSchemas(): Plugin {
  const standIns = new Map(
    ["schema", "config", "checks"].map((name) => [
      modulePath(`src/sim/define/${name}`),
      modulePath(`src/sim/define/blank/${name}`),
    ]),
  );
  return {
    name: "edgecade:blank-schemas",
    enforce: "pre",
    resolveId: {
      filter: { id: /\/(schema|config|checks)\.[jt]s$/ },
      handler(source, importer = "") {
        const standIn = standIns.get(join(dirname(importer), source));
        // A stand-in may itself import what it stands in for.
        return standIn && standIn !== join(importer) ? this.resolve(standIn) : undefined;
      },
    },
  };
}

/** Loading one of our own games' modules changes nothing, so one whose exports are unused can go whole. */
function pureGames(): Plugin {
  return {
    name: "edgecade:pure-games",
    transform: (_, id) =>
      join(id).startsWith(BUNDLED_GAMES) ? { moduleSideEffects: false } : undefined,
  };
}
